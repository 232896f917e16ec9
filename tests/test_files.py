import errno
import os

import pytest

from solitaire_lab._common import files


@pytest.fixture
def page(tmp_path):
    (path := tmp_path / "page.html").write_text("good")
    return path


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


@pytest.fixture
def small_disk():
    """No file may grow past 1,000 bytes."""
    resource = pytest.importorskip("resource")
    _, most = limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def write(*arguments):
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, most))
        try:
            files.write_all(*arguments)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return write


def test_text_is_written_as_given(page):
    files.write(page, "6♠\r\n7♠\n", "utf-8-sig")
    assert page.read_bytes() == "\ufeff6♠\r\n7♠\n".encode()


def test_on_a_full_disk_no_file_changes_and_the_error_names_the_users(page, small_disk):
    large = page.with_name("large.html")
    with pytest.raises(OSError, match=r"/large\.html"):
        small_disk({page: "new", large: "x" * 5000, page.with_name("last.html"): "new"})
    assert contents(page.parent) == {"page.html": "good"}


def test_a_draft_that_is_interrupted_leaves_nothing(page, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        files.write(page, "new")
    assert contents(page.parent) == {"page.html": "good"}


@pytest.mark.parametrize(("locked_for", "expected"), [(2, "new"), (99, "good")])
def test_a_briefly_locked_file_is_waited_for(locked_for, expected, page, monkeypatch):
    replace, tries = os.replace, []

    def as_on_windows(source, target):
        tries.append(source)
        if len(tries) <= locked_for:
            raise PermissionError(errno.EACCES, "in use by another process")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    monkeypatch.setattr(files, "RETRY_SECONDS", (0, 0, 0))
    if expected == "new":
        files.write(page, "new")
    else:
        with pytest.raises(PermissionError, match=r"page\.html"):
            files.write(page, "new")
    assert contents(page.parent) == {"page.html": expected}


def test_a_folder_and_a_read_only_file_are_refused(page, monkeypatch):
    with pytest.raises(IsADirectoryError):
        files.write(page.parent, "new")
    monkeypatch.setattr(os, "access", lambda *_: False)  # since root may write anything
    with pytest.raises(PermissionError):
        files.write(page, "new")
    assert contents(page.parent) == {"page.html": "good"}


@pytest.mark.skipif(os.name != "posix", reason="uses a named pipe")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        files.write(pipe, "through")
        assert reader.read() == b"through"


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_file_never_replaces_another(has_links, page, monkeypatch):
    def as_on_a_memory_stick(*_):
        raise PermissionError(errno.EPERM, "no links here")

    if not has_links:
        monkeypatch.setattr(os, "link", as_on_a_memory_stick)
    files.write(page.with_name("other.html"), "new", new=True)
    with pytest.raises(FileExistsError, match=r"page\.html"):
        files.write(page, "new", new=True)
    assert contents(page.parent) == {"page.html": "good", "other.html": "new"}


def test_the_drafts_of_a_killed_write_are_found(tmp_path, monkeypatch):
    path, seen = tmp_path / "page[1].html", []
    (tmp_path / ".page[1].mine.tmp.html").touch()
    monkeypatch.setattr(os, "fsync", lambda _: seen.extend(files.drafts_of(path)))
    files.write(path, "new")
    assert (len(seen), files.drafts_of(path)) == (1, [])
