"""`notebooks` and `site`: the lab, written out to a folder."""

import os
import posixpath
import re
from argparse import Namespace
from collections.abc import Container, Mapping
from pathlib import Path

from solitaire_lab._common import data, files
from solitaire_lab._common.plurals import counted
from solitaire_lab.cli.report import Report
from solitaire_lab.cli.terminal import quoted

TOP = data.FOLDER.parent
WITH_LINKS = (".ipynb", ".md")
LINK = re.compile(r"\[([^][]+)\]\(([\w./-]+\.\w+)(#[^)]*)?\)")  # to a file, in Markdown


def _folder(args: Namespace) -> Path:
    folder = Path(args.folder).expanduser()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"DIR must be a folder, but {folder} is a file")
    return folder


def files_in(folder: Path) -> dict[str, bytes]:
    """Contents alone, by name, since an installation may be read-only."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    shown = (name for name in paths if not re.search(r"(^|/)(\.|__)", name))
    return {name: paths[name].read_bytes() for name in shown if paths[name].is_file()}


def copy_all(contents: Mapping[str, bytes], args: Namespace, *advice: str) -> Report:
    """Write these files to the folder, and keep any that are there."""
    folder = _folder(args)
    fates: dict[str, list[str]] = {"copied": [], "unchanged": [], "kept": []}
    for name, content in contents.items():
        target = folder / name
        if os.path.lexists(target):
            same = target.is_file() and target.read_bytes() == content
            fates["unchanged" if same else "kept"].append(name)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            files.write(target, content)
            fates["copied"].append(name)
    lines = [f"Copied {counted(len(fates['copied']), 'file')} to {folder}"]
    lines += [f"Kept your {name}, which differs from this release's" for name in fates["kept"]]
    return Report([*lines, *advice], {"folder": str(folder), **fates})


def _place(name: str) -> str:
    """The notebooks are at the top of a copy, since Jupyter opens nothing above its folder."""
    return name.removeprefix("notebooks/")


def _relinked(name: str, content: bytes, names: Container[str]) -> bytes:
    """A file whose links lead to their places. One to a file that is not copied becomes text."""

    def moved(link: re.Match[str]) -> str:
        words, path, heading = link.groups("")
        target = posixpath.normpath(posixpath.join(name, "..", path))
        path = posixpath.relpath(_place(target), posixpath.join(_place(name), ".."))
        return f"[{words}]({path}{heading})" if target in names else words

    return LINK.sub(moved, content.decode()).encode() if name.endswith(WITH_LINKS) else content


def notebooks(args: Namespace) -> Report:
    """Copy the notebooks, the manual and the stored results."""
    sources = {
        f"{part}/{name}": content
        for part in ("notebooks", "docs", "data")
        for name, content in files_in(TOP / part).items()
    }
    copies = {_place(name): _relinked(name, sources[name], sources) for name in sources}
    return copy_all(copies, args, f"Open them with: jupyter lab {quoted(str(_folder(args)))}")


def site(args: Namespace) -> Report:
    """Write the pages that work without Python."""
    from solitaire_lab.site import build  # it is slow to load

    folder = _folder(args)
    written = build(folder)
    front = written[0]
    lines = [f"Wrote {counted(len(written), 'file')} to {folder}", f"Open {front} in a browser"]
    return Report(lines, {"folder": str(folder), "front_page": str(front), "files": len(written)})
