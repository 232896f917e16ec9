"""`notebooks`."""

import os
import shlex
from argparse import Namespace
from pathlib import Path

from solitaire_lab import stored
from solitaire_lab._common.plurals import counted
from solitaire_lab.cli.report import Report

NOTEBOOKS = stored.FOLDER.with_name("notebooks")  # in a wheel and in a checkout alike


def _files(folder: Path) -> list[Path]:
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return [name for name in names if not any(p.startswith((".", "__")) for p in name.parts)]


def _copy(source: Path, target: Path) -> str:
    """Contents alone are copied, since an installation may be read-only."""
    contents = source.read_bytes()
    if os.path.lexists(target):
        return "unchanged" if target.is_file() and target.read_bytes() == contents else "kept"
    target.parent.mkdir(parents=True, exist_ok=True)
    file = target.open("xb")
    try:
        with file:
            file.write(contents)
    except BaseException:
        target.unlink()  # half a file would pass for an edit next time
        raise
    return "copied"


def notebooks(args: Namespace) -> Report:
    folder = Path(args.folder).expanduser()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"DIR must be a folder, but {folder} is a file")
    sources = {name: NOTEBOOKS / name for name in _files(NOTEBOOKS)}
    sources |= {"data" / name: stored.FOLDER / name for name in _files(stored.FOLDER)}
    fates: dict[str, list[str]] = {"copied": [], "unchanged": [], "kept": []}
    for name, source in sources.items():
        fates[_copy(source, folder / name)].append(name.as_posix())
    lines = [f"Copied {counted(len(fates['copied']), 'file')} to {folder}"]
    lines += [f"Kept your {name}, which differs from this release's" for name in fates["kept"]]
    lines.append(f"Open them with: jupyter lab {shlex.quote(str(folder))}")
    return Report(lines, {"folder": str(folder), **fates})
