import subprocess
import sys
from pathlib import Path

from playtell.offline.parallel import parallel_map

MASKS = """
import signal
from functools import partial
from playtell.offline.parallel import parallel_map

masks = parallel_map(partial(signal.pthread_sigmask, signal.SIG_BLOCK), [()] * 4, jobs=2)
print([signal.SIGINT in mask for mask in masks])
"""


def test_ctrl_c_reaches_none_of_a_programs_first_workers():
    assert subprocess.check_output([sys.executable, "-c", MASKS], text=True).strip() == str([True] * 4)


def test_workers_read_relative_paths_from_the_present_folder(tmp_path, monkeypatch):
    for name in ("first", "second"):
        (folder := tmp_path / name).mkdir()
        (folder / "log").write_text(name)
        monkeypatch.chdir(folder)
        assert list(parallel_map(Path.read_text, [Path("log")] * 2, jobs=2)) == [name] * 2
