"""Writing the site into a folder without touching what anybody else put there.

A record in the folder holds the digest of each file that the site wrote. Only a file that still
has its digest may be replaced or removed. During a build the record holds both the old digests and
the new, so that the next build knows its own files wherever this one stops.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from solitaire_lab._common import files

RECORD = ".solitaire-lab-site.json"
NAMES_SHOWN = 5


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def _record(digests: Mapping[str, str], earlier: Mapping[str, str]) -> str:
    return json.dumps({"sha256": digests, "earlier": earlier}, indent=1)


def _recorded(folder: Path) -> set[tuple[str, str]]:
    """Each name and digest that the site may have left there."""
    path = folder / RECORD
    if not os.path.lexists(path):
        return set()
    try:
        if not path.is_symlink():
            record = json.loads(path.read_bytes())
            return {*record["sha256"].items(), *record.get("earlier", {}).items()}
    except (ValueError, TypeError, KeyError, AttributeError, IsADirectoryError):
        pass
    raise FileExistsError(f"{path} is not the record of a site; move it, or choose another folder")


def _is_inside(folder: Path, name: str) -> bool:
    """Whether the name leads into the folder, through no link and no file."""
    path = folder / name
    ways = [way for way in path.parents if way.is_relative_to(folder)]
    blocked = any(way.exists() and not way.is_dir() for way in ways)
    return path.resolve() == path and folder in ways and not blocked


def _found(folder: Path, name: str) -> str | None:
    """The digest of the plain file of this name, if there is one."""
    path = folder / name
    return _digest(path.read_bytes()) if _is_inside(folder, name) and path.is_file() else None


def _remove_drafts(folder: Path, names: Iterable[str]) -> None:
    """A killed build leaves hidden drafts, which would be published with the site."""
    for name in names:
        if _is_inside(folder, name):
            for draft in files.drafts_of(folder / name):
                draft.unlink()


def write(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write these files, and remove those of an earlier site that are no longer part of it."""
    if folder.exists() and not folder.is_dir():
        raise FileExistsError(f"the site needs a folder, but {folder} is a file")
    folder = folder.resolve()
    recorded = _recorded(folder)
    ours = {name: digest for name, digest in recorded if _found(folder, name) == digest}
    digests = {name: _digest(content) for name, content in contents.items()}
    changed = [name for name in contents if _found(folder, name) != digests[name]]
    in_the_way = [
        name
        for name in changed
        if name not in ours and (os.path.lexists(folder / name) or not _is_inside(folder, name))
    ]
    if in_the_way:
        more = len(in_the_way) - NAMES_SHOWN
        names = ", ".join(in_the_way[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
        raise FileExistsError(
            f"cannot write {names} in {folder}: what is there was not made by the site, or has "
            "been edited since. Nothing was written; move it, or choose another folder"
        )
    _remove_drafts(folder, {RECORD, *contents, *(name for name, _ in recorded)})
    for name in [RECORD, *changed]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    files.write(folder / RECORD, _record(digests, earlier=ours))
    files.write_all({folder / name: contents[name] for name in changed})
    for name in ours.keys() - contents.keys():
        (folder / name).unlink()
    files.write(folder / RECORD, _record(digests, earlier={}))
