"""`python3 -m launch.run_tests [OPTION...]` in a checkout sets playtell up and runs pytest."""

import sys

from .environment import run

SIDE_BY_SIDE = "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"

if __name__ == "__main__":
    run("-m", "pytest", *SIDE_BY_SIDE, *sys.argv[1:], extras="test")
