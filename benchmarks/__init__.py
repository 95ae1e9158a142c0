"""Speed and accuracy measurements. Run one as `python -m benchmarks.NAME`."""

import os

from playtell.models.runtime.threads import ONE_THREAD

os.environ.update(ONE_THREAD | os.environ)
