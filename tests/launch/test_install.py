"""The demos, from an install outside the checkout. Only playtell itself is installed afresh."""

import os
import shutil
import subprocess
import sys

from tests.support.commands import playtell
from tests.support.data import BUNDLE, ROOT

QUIET = "--speed=0", "--publish=off", "--dashboard-port=0"


def test_the_soccer_demo_runs_from_a_wheel(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "build", "*.egg-info"))
    pip = sys.executable, "-m", "pip", "--quiet"
    subprocess.run([*pip, "wheel", "--no-deps", source, "--wheel-dir", tmp_path], check=True)
    subprocess.run([*pip, "install", "--no-deps", *tmp_path.glob("*.whl"), "--target", site], check=True)
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"bin", "playtell"}
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    shown = playtell("demo", *QUIET, **options).stdout
    assert "Dashboard: http://127.0.0.1:" in shown
    assert "HELIOS2015" in shown and "expect" in shown
    assert list(site.rglob("*.nbi")), "it was the installed copy that compiled its kernels"


def test_the_bundle_is_under_ten_megabytes():
    assert 1e6 < sum(path.stat().st_size for path in BUNDLE.iterdir()) < 1e7


def test_the_tank_demo_calls_the_plan():
    assert "feint" in playtell("demo", "tanks", *QUIET).stdout.lower()
