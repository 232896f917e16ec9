"""The script that makes the exports of probe.js globals of a page."""

from pathlib import Path

BUNDLE = Path(__file__).with_name("built") / "probe.js"
PROBE = BUNDLE.read_text("utf-8") + "Object.assign(window, lab);"
