"""`python3 -m launch.run_tests [OPTION...]` in a checkout sets playtell up and runs pytest."""

import sys

from .environment import run

if __name__ == "__main__":
    run("-m", "pytest", *sys.argv[1:], extras="test")
