"""`python -m benchmarks [NAME...]` runs the benchmarks, each in a process of its own."""

import subprocess
import sys

NAMES = ("reading", "commands", "live", "masda", "segmentation", "tanks", "dashboard", "coach", "soak")

for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False)
