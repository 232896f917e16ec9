"""A widget's messages as JupyterLab 4.4 to 4.6 sends them: to a subshell, while a cell runs."""

import os

import pytest
from jupyter_client.manager import start_new_kernel

PATIENCE = 120  # seconds; only a failing test waits this long
MAKING = """
from solitaire_lab.widgets import Stepper
stepper = Stepper(seed=1)
print(stepper.model_id, flush=True)
"""
CHARTING = """
import time, matplotlib.pyplot as plt
plt.plot([1, 2])
print("drawing", flush=True)
while stepper.step < 2:  # so the first step's message has been handled to its end
    time.sleep(0.01)
print("open figures:", len(plt.get_fignums()), flush=True)
"""


@pytest.fixture
def client():
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    manager, client = start_new_kernel(PATIENCE, env=environment)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def printed(client):
    """The next line. A kernel sends its output on a timer too, so a line may come in parts."""
    line = ""
    while not line.endswith("\n"):
        message = client.get_iopub_msg(timeout=PATIENCE)
        assert message["msg_type"] != "error", message["content"]["evalue"]
        if message["msg_type"] == "stream" and message["content"]["name"] == "stdout":
            line += message["content"]["text"]
    return line.strip()


@pytest.mark.slow
def test_a_step_does_not_take_a_running_cells_chart(client):
    features = client.kernel_info(reply=True, timeout=PATIENCE)["content"].get("supported_features")
    if "kernel subshells" not in (features or ()):
        pytest.skip("before ipykernel 7, messages wait for the cell to end")
    client.control_channel.send(client.session.msg("create_subshell_request", {}))
    subshell = client.get_control_msg(timeout=PATIENCE)["content"]["subshell_id"]

    def send_to_subshell(kind, **content):
        message = client.session.msg(kind, content)
        message["header"]["subshell_id"] = subshell
        client.shell_channel.send(message)

    # It is made there, since ipykernel 7.4 sends a widget's messages to where it last spoke from.
    send_to_subshell("execute_request", code=MAKING, silent=False)
    table = printed(client)
    client.execute(CHARTING)
    assert printed(client) == "drawing"
    for step in (1, 2):
        update = {"method": "update", "state": {"_shown": {"step": step}}}
        send_to_subshell("comm_msg", comm_id=table, data=update)
    assert printed(client) == "open figures: 1"
