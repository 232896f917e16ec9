"""A build of the site touches only its own files, even after one that was stopped."""

import hashlib
import json
import subprocess
import sys

import pytest

from solitaire_lab.site import folder

KILLED_BUILD = """
import os, pathlib, sys
from solitaire_lab.site import folder

def replace(*paths, left=[int(sys.argv[2])], real=os.replace):
    if not left[0]:
        os._exit(9)
    left[0] -= 1
    real(*paths)

os.replace = replace
folder.write(pathlib.Path(sys.argv[1]), dict.fromkeys(["index.html", "a/new.html"], b"2"))
"""


def held(place):
    found = (path for path in place.rglob("*") if path.is_file() and path.name != folder.MANIFEST)
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in found}


def test_a_second_build_replaces_and_removes_only_its_own_files(tmp_path):
    folder.write(tmp_path, {"index.html": b"1", "a/old.html": b"1", "a/edited.html": b"1"})
    (tmp_path / "a/edited.html").write_bytes(b"mine")
    (tmp_path / "CNAME").write_bytes(b"mine")
    folder.write(tmp_path, {"index.html": b"2"})
    assert held(tmp_path) == {"index.html": b"2", "a/edited.html": b"mine", "CNAME": b"mine"}


@pytest.mark.parametrize(
    "mine", ["index.html", "b/page.html", "b", "b/page.html/x", folder.MANIFEST]
)
def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path, mine):
    folder.write(tmp_path, {"index.html": b"1", "other.html": b"1"})
    (tmp_path / mine).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / mine).write_bytes(b"mine")
    before = held(tmp_path)
    with pytest.raises(FileExistsError, match="another folder"):
        folder.write(tmp_path, dict.fromkeys(["index.html", "other.html", "b/page.html"], b"2"))
    assert held(tmp_path) == before
    assert (tmp_path / mine).read_bytes() == b"mine"


def test_nothing_outside_the_folder_is_touched(tmp_path):
    site, outside = tmp_path / "site", tmp_path / "outside"
    folder.write(outside, {"page.html": b"1"})
    site.mkdir()
    record = (outside / folder.MANIFEST).read_text().replace("page.html", "../outside/page.html")
    (site / folder.MANIFEST).write_text(record)
    folder.write(site, {"index.html": b"1"})
    (site / "docs").symlink_to(outside)
    with pytest.raises(FileExistsError, match=r"docs/new\.html"):
        folder.write(site, {"docs/new.html": b"1"})
    assert held(outside) == {"page.html": b"1"}


def test_a_link_in_place_of_the_manifest_is_not_followed(tmp_path):
    folder.write(tmp_path / "other", {"index.html": b"1"})
    (tmp_path / folder.MANIFEST).symlink_to(tmp_path / "other" / folder.MANIFEST)
    with pytest.raises(FileExistsError, match=folder.MANIFEST):
        folder.write(tmp_path, {"index.html": b"2"})


def test_a_site_of_release_0_2_is_brought_up_to_date(tmp_path):
    (tmp_path / "old.html").write_bytes(b"1")
    record = {"sha256": {"old.html": hashlib.sha256(b"1").hexdigest()}, "earlier": {}}
    (tmp_path / ".solitaire-lab-site.json").write_text(json.dumps(record))
    folder.write(tmp_path, {"index.html": b"2"})
    assert held(tmp_path) == {"index.html": b"2"}


@pytest.mark.slow
@pytest.mark.parametrize("files_placed", range(3))
def test_a_killed_build_leaves_nothing_in_the_way_or_hidden(tmp_path, files_placed):
    folder.write(tmp_path, {"index.html": b"1", "a/old.html": b"1"})
    (tmp_path / ".nojekyll").write_bytes(b"mine")
    killed = subprocess.run([sys.executable, "-c", KILLED_BUILD, tmp_path, str(files_placed)])
    assert killed.returncode == 9
    assert list(tmp_path.rglob(".*.tmp*"))

    folder.write(tmp_path, {"index.html": b"3"})
    left = {path.name for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {"index.html", ".nojekyll", folder.MANIFEST}
    assert (tmp_path / "index.html").read_bytes() == b"3"
