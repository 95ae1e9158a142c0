"""`python3 -m launch.run_demo [OPTION...]` in a checkout sets playtell up and runs `playtell demo`."""

import sys

from .environment import run

if __name__ == "__main__":
    run("-m", "playtell.launch", "demo", *sys.argv[1:])
