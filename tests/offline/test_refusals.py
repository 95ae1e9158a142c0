"""Files that are no log, or past a limit: each cause is told once, and what is refused is not used."""

import io
import shutil
import tarfile
import tracemalloc
import zipfile
import zlib
from dataclasses import replace

import pytest

from playtell.models.errors import InputError, PlaytellError
from playtell.models.playbook import FORMAT, Playbook
from playtell.offline.corpus import unpacking
from playtell.offline.corpus.finding import Corpus
from tests.support.data import ROOT, sample
from tests.support.tracks import as_table, marched

SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c" + bytes(30)


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def found(*paths):
    warnings = []
    return [(game.name, log.short_name) for game, log in Corpus(paths, warn=warnings.append)], warnings


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (SEVEN_ZIP, "is a 7z archive.*extract it first"),
        (b"\x28\xb5\x2f\xfd" + bytes(9), "Zstandard"),
        (b"when,who,where\n1,2,3\n", r"other columns \(when, who, where\).*tracks needs time, team, id, x and y"),
        (zipped({"[Content_Types].xml": "<Types/>"}), "is a spreadsheet: save it as CSV"),
        (zipped({"notes.txt": "hello"}), "holds no soccer, tanks or tracks log"),
        ((ROOT / "tests/data/format-1.playbook").read_bytes(), "is a playbook"),
        ((ROOT / "tests/data/format-1.recording").read_bytes(), "is a recording"),
        (b"hello", "is not a soccer, tanks or tracks log"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
@pytest.mark.parametrize("named", [True, False], ids=["named", "in a folder"])
def test_the_cause_is_told_once(tmp_path, data, cause, named):
    (path := tmp_path / "match").write_bytes(data)
    warnings = []
    with pytest.raises(InputError, match=f"match.*{cause}"):
        list(Corpus([path if named else tmp_path], warn=warnings.append))
    assert warnings == []


def test_beside_logs_a_7z_is_reported_and_other_tables_are_passed_over(tmp_path):
    (tmp_path / "a.7z").write_bytes(SEVEN_ZIP)
    (tmp_path / "b.csv").write_text(as_table(marched(frames=2)))
    assert found(tmp_path)[0] == [("tracks", "b.csv")]
    shutil.copy(sample("v3"), tmp_path / "c.rcg.gz")
    logs, (warning,) = found(tmp_path)
    assert logs == [("soccer", "c.rcg.gz")] and "a.7z: is a 7z archive" in warning
    assert "plain table among the logs of another game" in found(tmp_path / "b.csv", tmp_path / "c.rcg.gz")[1][0]


def test_an_archive_past_its_limit_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_MEMBERS", 2)
    (tmp_path / "many.zip").write_bytes(zipped({"a.rcg.gz": sample("v3").read_bytes(), "b": "", "c": ""}))
    logs, (warning,) = found(tmp_path / "many.zip", sample("v4"))
    assert logs == [("soccer", sample("v4").name)] and "more than 2 files; skipped" in warning
    with tarfile.open(tmp_path / "many.tar", "w") as archive:
        for name in "abc":
            archive.add(sample("v3"), name)
    with pytest.raises(PlaytellError, match=r"many\.tar: holds more than 2 files"):
        found(tmp_path / "many.tar", sample("v4"))


def test_a_playbook_past_its_limit_is_refused_without_being_held_and_a_large_one_opens():
    small = replace(FORMAT, max_bytes=128 << 20)
    packer = zlib.compressobj(1)
    body = b"".join(packer.compress(bytes(1 << 20)) for _ in range(130)) + packer.flush()
    tracemalloc.start()
    with pytest.raises(InputError, match="expands past 128 MiB"):
        small.unpack(FORMAT.magic + b"\0\1" + body, Playbook, "large")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 48 << 20
    large = Playbook("soccer", ["A"], sections={"padding": bytes(40 << 20)})
    assert Playbook.from_bytes(large.to_bytes()) == large
    with pytest.raises(PlaytellError, match="more than 1 MiB"):
        replace(FORMAT, max_bytes=1 << 20).pack(large)
