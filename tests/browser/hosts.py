"""Where widgets live: servers on this computer, and pages that are watched for errors."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.resources import files
from urllib.parse import urlsplit

import nbformat

# In seconds. Only a failing test waits this long.
PATIENCE = int(os.environ.get("SOLITAIRE_LAB_PATIENCE", "120"))
# The servers and their kernels may run in another environment, such as environment.yml's.
PYTHON = os.environ.get("SOLITAIRE_LAB_SERVER_PYTHON", sys.executable)
# anywidget raises this if a script takes two seconds to load, which our widgets outlast.
STALLED = "[anywidget] Failed to initialize model."
# Stalls the browser for 2.2 s as each of the next scripts loads.
STALL = """(scripts) => {
    const usual = URL.createObjectURL; // anywidget loads its script through this
    URL.createObjectURL = (blob) => {
        if (--scripts === 0) URL.createObjectURL = usual;
        for (const end = performance.now() + 2200; performance.now() < end; );
        window.stalled = true;
        return usual(blob);
    };
}"""
# Extensions that come with the test extra. They log errors as Voila tries to load them.
NOT_FOR_VOILA = ("@jupyter-notebook/lab-extension", "@jupyter/nbgrader")
IMPORTS = "from solitaire_lab import Deck, impossible, janine\nfrom solitaire_lab.widgets import *"


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in (IMPORTS, *sources)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def _options(program, folder, port, token):
    if program == "voila":
        return [
            *(str(folder), "--template=offline"),
            *(f"--VoilaConfiguration.extension_denylist={name}" for name in NOT_FOR_VOILA),
            *("--Voila.ip=127.0.0.1", f"--port={port}", f"--token={token}"),
        ]
    return [
        *("--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0", "--allow-root"),
        *(f"--IdentityProvider.token={token}", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]


@contextmanager
def serve(program, folder, token=None):
    """Runs jupyterlab, notebook or voila by itself, and yields a function path -> address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token, home = secrets.token_hex() if token is None else token, folder / ".home"
    news = (
        home / "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    )
    news.parent.mkdir(parents=True, exist_ok=True)
    news.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
    private = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(home))
    private["JUPYTER_PATH"] = str(files("solitaire_lab.widgets") / "jupyter")  # as in `make app`
    options = _options(program, folder, port, token)
    with (home / "log").open("w") as log:
        server = subprocess.Popen(
            [PYTHON, "-m", program, "--no-browser", *options],
            cwd=folder,
            env=os.environ | private,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not _listening(port):
            assert server.poll() is None, (home / "log").read_text()
            assert time.monotonic() < deadline, (home / "log").read_text()
            time.sleep(0.2)
        yield lambda path: f"http://127.0.0.1:{port}/{path}?token={token}"
    finally:
        server.terminate()
        try:
            server.wait(PATIENCE)
        finally:
            server.kill()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Watched:
    """A page whose console errors and remote requests are listed in `problems`."""

    def __init__(self, browser, **options):
        options = {"viewport": {"width": 1280, "height": 900}, "reduced_motion": "reduce"} | options
        self.problems = []
        self.page = browser.new_context(**options).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", self._raised)
        self.page.on("console", self._logged)
        self.page.route(self._is_remote, self._refuse)

    @staticmethod
    def _is_remote(url):
        return url.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    def _raised(self, error):
        if STALLED not in str(error):
            self.problems.append(error.stack or str(error))

    def _refuse(self, route):
        self.problems.append(f"asked for {route.request.url}")
        route.abort()

    def _logged(self, message):
        if message.type == "error" and STALLED not in message.text:
            self.problems.append(f"{message.text} ({message.location['url']})")


class Lab(Watched):
    """A notebook in JupyterLab or in Notebook 7. Tests share its kernel and replace its cells."""

    NOTEBOOK = "jupyterapp.shell.currentWidget"

    def __init__(self, browser, address, folder, program="jupyterlab"):
        super().__init__(browser, viewport={"width": 1280, "height": 1700})
        write_notebook(folder / "table.ipynb")
        in_lab = program == "jupyterlab"
        self.page.goto(address("lab/tree/table.ipynb" if in_lab else "notebooks/table.ipynb"))
        kernel = f"window.{self.NOTEBOOK}.sessionContext.session.kernel".replace(".", "?.")
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")
        if in_lab:
            self.command("application:toggle-left-area")
        self.command("notebook:run-all-cells")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, *sources):
        """Replaces the notebook's cells with these, and runs them."""
        self.command("notebook:clear-all-cell-outputs")
        self.page.evaluate(
            f"""sources => {{
                const notebook = {self.NOTEBOOK}.model.sharedModel;
                const before = notebook.cells.length;
                notebook.insertCells(before, sources.map(
                    (source) => ({{ cell_type: "code", source, metadata: {{ trusted: true }} }})));
                notebook.deleteCellRange(0, before);
            }}""",
            list(sources),
        )
        self.command("notebook:run-all-cells")

    def restart(self):
        """Restarts the kernel, and leaves the outputs as they are."""
        self.page.evaluate(
            f"async () => {{ await {self.NOTEBOOK}.sessionContext.restartKernel() }}"
        )

    @property
    def cells(self):
        """Each cell's type and source."""
        cells = f"{self.NOTEBOOK}.model.sharedModel.cells"
        return self.page.evaluate(f"{cells}.map((cell) => [cell.cell_type, cell.source])")

    def ask(self, expression):
        """The repr of an expression in the kernel."""
        return self.page.evaluate(
            f"""async (value) => {{
                const {{ kernel }} = {self.NOTEBOOK}.sessionContext.session;
                const request = {{ code: "", user_expressions: {{ value }} }};
                const reply = await kernel.requestExecute(request).done;
                const answer = reply.content.user_expressions.value;
                return answer.data?.["text/plain"] ?? answer.evalue;
            }}""",
            expression,
        )

    def until(self, condition):
        """Waits for an expression to be true in the kernel, which hears of a step late."""
        deadline = time.monotonic() + PATIENCE
        while (answer := self.ask(f"bool({condition})")) != "True":
            assert time.monotonic() < deadline, answer
            time.sleep(0.1)
