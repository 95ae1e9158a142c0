import os
import signal

import pytest
from hypothesis import settings

for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(name, "1")

# Under nohup the commands that tests start would inherit its deafness to a hang-up.
signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Keep every test, and every command that it starts, away from the user's cache."""
    os.environ["PLAYTELL_CACHE"] = str(tmp_path_factory.mktemp("cache"))
