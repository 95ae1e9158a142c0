"""How soon a prepared folder is recognising on the real server: read-only, as another user, and with no home.

The server listens on every interface, so run this where only loopback exists.
"""

import shutil
import sys
import time

from playtell.live.subscriber import Subscriber
from tests.support.commands import PATIENCE
from tests.support.data import BUNDLE
from tests.support.rcssserver.real_server import RealServer, handed_in, is_offline, started
from tests.support.sockets import wait_until

ADDRESS = "tcp://127.0.0.1:7400"
RUNS = 3


def main() -> None:
    if not (shutil.which("rcssserver") and is_offline()):
        sys.exit("skipped: it needs rcssserver on PATH, and no network but loopback")
    with handed_in("--team", "A", "-p", BUNDLE) as folder:
        print(f"The folder holds {sum(path.stat().st_size for path in folder.rglob('*')) / 1e6:.0f} MB")
        for _ in range(RUNS):
            with RealServer("A", "B"), Subscriber(ADDRESS) as subscriber:
                start = time.perf_counter()
                with started(folder, "--publish", ADDRESS):
                    wait_until(lambda: subscriber.status and subscriber.status["state"] == "live", PATIENCE)
                    print(f"Recognising {time.perf_counter() - start:.1f} s after its start")


if __name__ == "__main__":
    main()
