import io
import os
import sys
import tarfile
from types import SimpleNamespace

import pytest

from seealso.deploy.archives import fetch_archive
from seealso.errors import UserError
from seealso.state.replacing import replacing

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the permissions are Unix's")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(*paths):
    return {path.stat().st_mode & 0o777 for path in paths}


def test_only_the_owner_can_read_the_key_and_the_loans(read, tmp_path):
    files = [tmp_path / "state" / name for name in ("reader-key.bin", "readings-1.parquet")]
    read("reader,paper\nx,a\n")
    assert modes(*files) == {0o600}
    for file in files:
        file.chmod(0o644)
    with pytest.raises(UserError):
        read("reader,paper\n")
    assert modes(*files) == {0o600}


@pytest.mark.parametrize(("private", "mode"), [(True, 0o600), (False, 0o644)])
def test_a_file_has_its_permissions_before_its_first_byte(tmp_path, private, mode):
    (tmp_path / "file.draft").touch(0o640)
    with replacing(tmp_path / "file", private=private):
        assert modes(tmp_path / "file.draft") == {mode}
    assert modes(tmp_path / "file") == {mode}


def test_files_from_an_archive_are_closed_to_others(tmp_path):
    def download(_bucket, _key, file):
        with tarfile.open(fileobj=file, mode="w") as archive:
            member = tarfile.TarInfo("./inner/reader-key.bin")
            member.size, member.mode = 3, 0o644
            archive.addfile(member, io.BytesIO(b"key"))

    bucket = SimpleNamespace(client=SimpleNamespace(download_fileobj=download), bucket="b", prefix="")
    assert fetch_archive(bucket, "state.tar", tmp_path / "state")
    key = tmp_path / "state/inner/reader-key.bin"
    assert (key.read_bytes(), modes(key)) == (b"key", {0o600})
