"""Joining JavaScript modules into one script, as anywidget and a page on file:// both need.

The files are ordinary modules, within three limits: an import has the form
`import { a, b as c } from "./file.js";`, an export is a declaration, and imports have no cycle.
They may also use the constants of `engine.constants`, which come from Python.
"""

import json
import posixpath
import re
from importlib.resources import files

from solitaire_lab.web import engine

IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\..+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
TABLE_STYLES = ("theme.css", "cards.css", "table.css", "play.css")


def _beside(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name))


def _read(path: str) -> str:
    return files("solitaire_lab.web").joinpath(*path.split("/")).read_text(encoding="utf-8")


def _variable(path: str) -> str:
    return re.sub(r"\W", "_", path)


def _listed_exports(source: str) -> str:
    return "{ " + ", ".join(EXPORT.findall(source)) + " }"


def _gather(path: str, modules: dict[str, str], importers: tuple[str, ...] = ()) -> None:
    """Add the module, as a scope of its own, after those that it imports."""
    if path in importers:
        raise ValueError(f"these modules import each other: {' -> '.join([*importers, path])}")
    if path in modules:
        return

    def binding(statement: re.Match[str]) -> str:
        imported = _beside(posixpath.dirname(path), statement[2])
        _gather(imported, modules, (*importers, path))
        if missing := set(re.findall(r"[{,]\s*(\w+)", statement[1])) - set(
            EXPORT.findall(_read(imported))
        ):
            raise ValueError(f"{path} imports {sorted(missing)}, which {imported} does not export")
        return f"const {statement[1].replace(' as ', ': ')} = {_variable(imported)};"

    source = _read(path)
    body = EXPORT.sub("", IMPORT.sub(binding, source))
    scope = f'(() => {{\n"use strict";\n{body}return {_listed_exports(source)};\n}})()'
    modules[path] = f"const {_variable(path)} = {scope};\n"


def script(*entries: str) -> str:
    """One script that runs these modules, and leaves their exports as its own names.

    Parameters
    ----------
    *entries
        Paths from frontend/, such as "table.js" or "../engine/shuffle.js".

    Examples
    --------
    >>> from solitaire_lab.web import bundle
    >>> print(bundle.script("../engine/interval.js").splitlines()[-1])
    const { clopperPearson } = engine_interval_js;
    """
    paths = [_beside("frontend", entry) for entry in entries]
    modules: dict[str, str] = {}
    for path in paths:
        _gather(path, modules)
    code = "".join(modules.values())
    constants = [
        f"const {name} = {json.dumps(value, separators=(',', ':'))};\n"
        for name, value in engine.constants().items()
        if re.search(rf"\b{name}\b", code)
    ]
    exports = [f"const {_listed_exports(_read(path))} = {_variable(path)};\n" for path in paths]
    return "".join([*constants, code, *exports])


def widget_script(entry: str) -> str:
    """The module that anywidget loads.

    Parameters
    ----------
    entry
        A file of frontend/ that exports `render`.

    Examples
    --------
    >>> from solitaire_lab.web import bundle
    >>> bundle.widget_script("table.js").splitlines()[-1]
    'export default { render };'
    """
    return script(entry) + "export default { render };\n"


def styles(*names: str) -> str:
    """Style sheets, one after another.

    Parameters
    ----------
    *names
        Paths from frontend/.

    Examples
    --------
    >>> from solitaire_lab.web import bundle
    >>> ".sl-button" in bundle.styles("theme.css")
    True
    """
    return "".join(_read(_beside("frontend", name)) for name in names)
