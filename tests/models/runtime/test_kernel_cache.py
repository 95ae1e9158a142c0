"""Kernels in processes that may not write beside their source, and have no home."""

import os
import shutil
import subprocess
import sys

import pytest

KERNEL = """
from playtell.models.runtime.kernels import compiled
from . import sizes

@compiled()
def scaled(x):
    return sizes.SCALE * x
"""
PROGRAM = """
import sys
from toy.kernel import scaled
print([scaled(eval(word)) for word in sys.argv[1:]], len(scaled.stats.cache_hits))
"""
BOUND = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []
"""So that even root must heed permissions."""

pytestmark = pytest.mark.skipif(BOUND and not shutil.which("setpriv"), reason="as root it needs setpriv")


@pytest.fixture
def run(tmp_path):
    (tmp_path / "built" / "toy").mkdir(parents=True)
    (tmp_path / "built" / "toy" / "kernel.py").write_text(KERNEL)
    (tmp_path / "built" / "toy" / "sizes.py").write_text("SCALE = 3")
    (tmp_path / "tmp").mkdir()
    (tmp_path / "closed").mkdir(0o555)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "NUMBA_"))}
    env |= {"HOME": str(tmp_path / "closed" / "home"), "TMPDIR": str(tmp_path / "tmp")}

    def run(folder, *arguments):
        command = [*BOUND, sys.executable, "-B", "-c", PROGRAM, *arguments]
        return subprocess.check_output(command, cwd=tmp_path / folder, env=env, text=True).strip()

    return run


def read_only(folder):
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o555)


def test_a_read_only_copy_loads_its_kernels_and_keeps_new_ones_elsewhere(run, tmp_path):
    assert run("built", "2") == "[6] 0"
    read_only(shutil.copytree(tmp_path / "built", tmp_path / "moved", copy_function=shutil.copy))
    assert run("moved", "2", "0.5") == "[6, 1.5] 1"
    assert run("moved", "2", "0.5") == "[6, 1.5] 2"
    assert len(list((tmp_path / "moved").rglob("*.nbc"))) == 1


def test_a_read_only_install_compiles_once_and_notices_a_changed_constant(run, tmp_path):
    read_only(tmp_path / "built")
    assert [run("built", "2"), run("built", "2")] == ["[6] 0", "[6] 1"]
    (sizes := tmp_path / "built" / "toy" / "sizes.py").chmod(0o644)
    sizes.write_text("SCALE = 4")
    assert run("built", "2") == "[8] 0"
