import gzip
import io
import shutil
import tarfile
import zipfile

import pytest
from distributed import LocalCluster
from hypothesis import given
from hypothesis import strategies as st

from playtell.games.soccer import Soccer
from playtell.models.errors import InputError, PlaytellError
from playtell.models.io import codec
from playtell.offline.corpus.finding import read_match
from playtell.offline.corpus.logfile import LogFile
from playtell.offline.training.study import study
from playtell.offline.training.trainer import TOPICS
from tests.support.data import sample

GAME = Soccer()
TEAM = ["CYRUS_base"]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            (info := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYTELL_CACHE", str(tmp_path / "cache"))
    (logs := tmp_path / "logs").mkdir()
    for kind in ("v3", "v4"):
        shutil.copy(sample(kind), logs / f"{kind}.rcg.gz")
    return logs


def test_an_untidy_folder_is_taken_as_it_is(folder):
    (folder / "deep").mkdir()
    inner = tarred({"a/v1.rcg.gz": sample("v1").read_bytes()})
    (folder / "deep" / "old.zip").write_bytes(zipped({"inner.tgz": inner, "__MACOSX/._x.rcg": b"\0\5"}))
    (folder / "z-copy").write_bytes(gzip.decompress(sample("v4").read_bytes()))
    (folder / "v4.rcl").write_text("0,1\tRecv CYRUS_base_1: (init)")
    (folder / "broken.rcg").write_text("ULG5\n")
    shutil.copy(sample("v6-shootout"), folder)
    warnings = []
    lessons = study(GAME, [folder], TEAM, [], warn=warnings.append, jobs=1)
    assert [lesson.record.name for lesson in lessons] == ["v1.rcg.gz", "v3.rcg.gz", "v4.rcg.gz"]
    broken, copy = warnings
    assert "broken.rcg: has no frames" in broken
    assert "z-copy: is the same match as" in copy


def test_logs_of_one_name_in_two_folders_are_two_matches(folder):
    (folder / "more").mkdir()
    shutil.copy(sample("v2"), folder / "more" / "v3.rcg.gz")
    first, second, third = (lesson.record for lesson in study(GAME, [folder], TEAM, [], jobs=1))
    assert (first.name, second.name, third.name) == (f"v3.rcg.gz #{first.id}", f"v3.rcg.gz #{second.id}", "v4.rcg.gz")
    assert len({first.id, second.id, third.id}) == 3
    assert study(GAME, [sample("v2")], TEAM, [], jobs=1)[0].record.id == first.id


def test_a_wrong_team_lists_the_names_found(folder):
    with pytest.raises(PlaytellError, match=r"no log has cyrus playing.*CYRUS_base \(2\), HELIOS_base \(2\)"):
        study(GAME, [folder], ["cyrus"], [])


def test_a_team_may_have_several_names(folder):
    shutil.copy(sample("v6-shootout"), folder)
    lessons = study(GAME, [folder], [*TEAM, "team_b"], [], jobs=1)
    assert [(lesson.team, lesson.record.side) for lesson in lessons] == [(TEAM[0], 0), (TEAM[0], 0), ("team_b", 1)]


def test_only_a_new_log_is_read_again(folder, monkeypatch):
    before, read, names = study(GAME, [folder], TEAM, TOPICS, jobs=1), LogFile.read, []
    monkeypatch.setattr(LogFile, "read", lambda log, game: names.append(log.short_name) or read(log, game))
    shutil.copy(sample("json"), folder / "w.rcg.gz")
    after = study(GAME, [folder], TEAM, TOPICS, jobs=1)
    assert names == ["w.rcg.gz"]
    assert codec.pack(after[:2]) == codec.pack(before)
    shutil.copy(sample("v2"), folder / "w.rcg.gz")
    assert study(GAME, [folder], TEAM, TOPICS, jobs=1)[2].record.score != after[2].record.score


def test_processes_and_a_dask_cluster_give_the_same_lessons(folder):
    def lessons(**options):
        return codec.pack(study(GAME, [folder], TEAM, TOPICS, cache=False, **options))

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert lessons(jobs=1) == lessons(jobs=2) == lessons(scheduler=cluster.scheduler_address)


def test_one_log_of_an_archive_can_be_named(tmp_path):
    (path := tmp_path / "two.zip").write_bytes(zipped({kind: sample(kind).read_bytes() for kind in ("v2", "v3")}))
    with pytest.raises(InputError, match=r"holds several logs: name one, such as .*two\.zip/v2"):
        read_match(path)
    assert read_match(path / "v3")[1].score == (1, 0)


def test_archives_nest_only_so_far(tmp_path):
    data = sample("v2").read_bytes()
    for _ in range(4):
        data = zipped({"inner": data})
    (path := tmp_path / "deep.zip").write_bytes(data)
    with pytest.raises(InputError, match="nested more than 3 deep"):
        read_match(path)


@pytest.mark.parametrize("pack", [zipped, tarred])
@given(place=st.floats(0, 0.999), junk=st.binary(max_size=6), cut=st.booleans())
def test_a_damaged_archive_gives_its_match_or_an_error(tmp_path_factory, pack, place, junk, cut):
    data = pack({"log": sample("v2").read_bytes()})
    at = int(place * len(data))
    (path := tmp_path_factory.mktemp("archive") / "logs").write_bytes(
        data[:at] + junk + (b"" if cut else data[at + 3 :])
    )
    try:
        assert read_match(path)[1].teams == ("CYRUS_base", "HELIOS_base")
    except InputError as error:
        assert str(path) in error.source
