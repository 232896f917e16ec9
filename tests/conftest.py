import os
import signal
import subprocess
import sys

import matplotlib.pyplot as plt
import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("MPLBACKEND", "Agg")  # for child processes too
plt.switch_backend(os.environ["MPLBACKEND"])
# A background job ignores interrupts, and so would the processes that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def interrupted():
    """Interrupt `long` in a new Python once it shows progress, and give the value of `then`."""
    if sys.platform == "win32":
        pytest.skip("sends SIGINT")

    def run(long, then):
        program = f"""
from solitaire_lab import Deck, impossible, janine
from solitaire_lab.runs import progress
progress.PROGRESS_SECONDS = 0.5
try:
    {long}
except KeyboardInterrupt:
    print({then})
"""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", program], **pipes) as child:
            try:
                child.stderr.read(1)
                child.send_signal(signal.SIGINT)
                return child.communicate(timeout=120)[0].decode().strip()
            finally:
                child.kill()

    return run
