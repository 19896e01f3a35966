import errno
import os
import stat
import subprocess
import sys

import pytest

from playground.files.atomic import write_atomically
from playground.files.errors import FileError

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.playground"
    path.write_bytes(b"old")
    return path


def test_writes_the_bytes_and_nothing_else(old):
    long_name = old.with_name("n" * 250)
    for path in old, long_name:
        write_atomically(path, b"a\nb\r\n")
        assert path.read_bytes() == b"a\nb\r\n"
    assert set(old.parent.iterdir()) == {old, long_name}


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (errno.ENOSPC, "disk is full"),
        (errno.EROFS, "read-only"),
        (errno.EACCES, "read-only"),
        (errno.EIO, "it broke"),
    ],
)
def test_a_failure_keeps_the_old_file_and_names_its_cause(old, monkeypatch, call, code, cause):
    def fail(*_):
        raise OSError(code, "it broke")

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(FileError, match=f"work.playground.*{cause}"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_kill_keeps_the_old_file(old):
    script = (
        "import os, pathlib, sys; from playground.files.atomic import write_atomically;"
        "os.fsync = lambda _: os._exit(9); write_atomically(pathlib.Path(sys.argv[1]), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", script, old]).returncode == 9
    assert old.read_bytes() == b"old"


def test_a_protected_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Modes would not stop root.
    with pytest.raises(FileError, match="read-only"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"


def test_a_missing_folder_and_a_folder_s_name_are_refused(tmp_path):
    with pytest.raises(FileError, match="folder does not exist"):
        write_atomically(tmp_path / "gone" / "file", b"")
    with pytest.raises(FileError, match="belongs to a folder"):
        write_atomically(tmp_path, b"")


@posix
def test_permissions_are_kept_and_a_new_file_gets_the_usual_ones(old):
    new = old.with_name("new")
    write_atomically(new, b"")
    assert new.stat().st_mode == old.stat().st_mode
    old.chmod(0o640)
    write_atomically(old, b"new")
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


@posix
def test_a_link_is_followed(old):
    link = old.with_name("link")
    link.symlink_to(old.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"
