"""`python -m benchmarks [NAME...]` runs the benchmarks of speed, each in a process of its own."""

import subprocess
import sys

MODULES = (
    "releases",
    "reading",
    "commands",
    "live",
    "tracks",
    "tanks",
    "segmentation",
    "plans.scale",
    "plans.rivals",
    "soccer.masda",
    "pages.dashboard",
    "pages.report",
    "team.coach",
    "team.handin",
    "team.soak",
)
BY_NAME = {module.rpartition(".")[2]: module for module in MODULES}

for name in sys.argv[1:] or BY_NAME:
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{BY_NAME.get(name, name)}"], check=False)
