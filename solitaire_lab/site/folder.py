"""Writing the site into a folder without touching what anybody else put there.

A manifest in the folder has the digest of each file that the site wrote. Only a file that still has
its digest may be removed. The old files go before the manifest changes and the new ones come after,
so it is true wherever a build stops.
"""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from solitaire_lab._common import files

MANIFEST = ".solitaire-lab-site.json"
NAMES_SHOWN = 5


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def _listed(manifest: Path) -> dict[str, str]:
    try:
        return dict(json.loads(manifest.read_bytes())["sha256"]) if manifest.exists() else {}
    except (ValueError, TypeError, KeyError):
        raise FileExistsError(
            f"{manifest} is not the manifest of a site; move it, or choose another folder"
        ) from None


def _is_inside(folder: Path, name: str) -> bool:
    """Whether the name leads into the folder, through no link and no file."""
    path = folder / name
    blocked = any(way.is_file() for way in path.parents)
    return path.resolve() == path and folder in path.parents and not blocked


def write(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write these files, and remove those of an earlier site that are no longer part of it."""
    folder = folder.resolve()
    old, new = _listed(folder / MANIFEST), {name: _digest(contents[name]) for name in contents}
    paths = {name: folder / name for name in (MANIFEST, *old, *new) if _is_inside(folder, name)}
    found = {name: _digest(path.read_bytes()) for name, path in paths.items() if path.is_file()}
    ours = {name for name in found if found[name] in (old.get(name), new.get(name))}
    free = ours | {name for name in paths if name == MANIFEST or not paths[name].exists()}
    if in_the_way := [name for name in (*new, MANIFEST) if name not in free]:
        more = len(in_the_way) - NAMES_SHOWN
        names = ", ".join(in_the_way[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
        raise FileExistsError(
            f"cannot write {names} in {folder}: what is there was not made by the site, or has "
            "been edited since. Nothing was written; move it, or choose another folder"
        )
    drafts = [draft for path in paths.values() for draft in files.drafts_of(path)]  # of a kill
    for path in [*drafts, *(paths[name] for name in ours)]:
        path.unlink()
    for name, content in {MANIFEST: json.dumps({"sha256": new}).encode(), **contents}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        files.write(folder / name, content)
