"""`notebooks` and `site`: the lab, written out to a folder."""

import os
from argparse import Namespace
from pathlib import Path

from solitaire_lab._common import files
from solitaire_lab._common.data import FOLDER, NOTEBOOKS
from solitaire_lab._common.plurals import counted
from solitaire_lab.cli.report import Report
from solitaire_lab.cli.terminal import quoted

KIT_DEALS, KIT_SEED = 30, 1  # of the ready-made kit on the site's classroom page


def _folder(args: Namespace) -> Path:
    folder = Path(args.folder).expanduser()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"DIR must be a folder, but {folder} is a file")
    return folder


def _files(folder: Path) -> list[Path]:
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return [name for name in names if not any(p.startswith((".", "__")) for p in name.parts)]


def _copy(source: Path, target: Path) -> str:
    """Contents alone are copied, since an installation may be read-only."""
    contents = source.read_bytes()
    if os.path.lexists(target):
        return "unchanged" if target.is_file() and target.read_bytes() == contents else "kept"
    target.parent.mkdir(parents=True, exist_ok=True)
    files.write(target, contents)
    return "copied"


def notebooks(args: Namespace) -> Report:
    """Copy the notebooks and the stored results, and keep any that are there."""
    folder = _folder(args)
    sources = {name: NOTEBOOKS / name for name in _files(NOTEBOOKS)}
    sources |= {"data" / name: FOLDER / name for name in _files(FOLDER)}
    fates: dict[str, list[str]] = {"copied": [], "unchanged": [], "kept": []}
    for name, source in sources.items():
        fates[_copy(source, folder / name)].append(name.as_posix())
    lines = [f"Copied {counted(len(fates['copied']), 'file')} to {folder}"]
    lines += [f"Kept your {name}, which differs from this release's" for name in fates["kept"]]
    lines.append(f"Open them with: jupyter lab {quoted(str(folder))}")
    return Report(lines, {"folder": str(folder), **fates})


def site(args: Namespace) -> Report:
    """Write the pages that work without Python."""
    from solitaire_lab.classroom.kit import kit  # these are slow to load
    from solitaire_lab.site import build

    folder = _folder(args)
    written = build(folder, kit.Kit(KIT_DEALS, KIT_SEED).files(), kit.PURPOSES)
    front = written[0]
    lines = [f"Wrote {counted(len(written), 'file')} to {folder}", f"Open {front} in a browser"]
    return Report(lines, {"folder": str(folder), "front_page": str(front), "files": len(written)})
