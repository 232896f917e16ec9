"""Joining the files of frontend/ into one script, as anywidget and an offline page both need.

The files are ordinary modules, within two limits: an import is one line of the form
`import { a, b } from "./file.js";`, and no two files define the same top-level name.
"""

import json
import re
from importlib.resources import files

from solitaire_lab.cards import artwork

IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export ", re.MULTILINE)
TABLE_STYLES = ("theme.css", "cards.css", "table.css", "play.css")


def _read(name: str) -> str:
    return (files("solitaire_lab.web") / "frontend" / name).read_text(encoding="utf-8")


def _with_imports(name: str, seen: set[str]) -> str:
    if name in seen:
        return ""
    seen.add(name)
    source = _read(name)
    imported = "".join(_with_imports(other, seen) for other in IMPORT.findall(source))
    return imported + EXPORT.sub("", IMPORT.sub("", source))


def script(entry: str) -> str:
    """The file `entry`, after everything that it imports."""
    return f"const SUITS = {json.dumps(artwork.SUITS)};\n{_with_imports(entry, set())}"


def widget_script(entry: str) -> str:
    """The module that anywidget loads. `entry` defines `render`."""
    return script(entry) + "export default { render };\n"


def styles(*names: str) -> str:
    return "".join(map(_read, names))
