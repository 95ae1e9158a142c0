"""An ordered map over this machine's cores or a Dask cluster."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any
from uuid import uuid4
lazy from multiprocessing import resource_tracker

lazy import loky

from ..models.errors import PlaytellError
from ..models.runtime.signals import interrupts_held
from ..models.runtime.threads import ONE_THREAD

BACKLOG = 3
"""Items in hand for each worker."""
ORPHAN_CHECK = 0.25
"""Seconds between a worker's looks at whether its parent still lives."""
PATIENCE = 10
"""Seconds to wait for a scheduler, and then for its first worker."""


def parallel_map[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], *, jobs: int | None = None, scheduler: str | None = None
) -> Iterator[Result]:
    """Like `map`, in `jobs` processes (one a core by default) or on the cluster of a Dask `scheduler`.

    Items are drawn only a little ahead of the results, so they need not fit in memory together. With one job, or one
    item, the work is done in this process.
    """
    items = iter(items)
    first = list(islice(items, 2))
    items = chain(first, items)
    if not first or (not scheduler and (len(first) == 1 or (jobs := jobs or cores()) == 1)):
        yield from map(function, items)
        return
    with _cluster(scheduler) if scheduler else _processes(jobs or 1) as (submit, workers):
        pending: deque[Any] = deque()
        for item in items:
            pending.append(submit(function, item))
            if len(pending) >= BACKLOG * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def on_spare_cores[Item](function: Callable[[Item], object], items: Iterable[Item], most: int) -> Iterator[None]:
    """Work that only saves time, done beside the block in up to `most` processes. Results and errors are dropped."""
    if not (jobs := min(cores() - 1, most)):
        yield
        return
    with _processes(jobs) as (submit, _):
        pending = [submit(function, item) for item in items]
        yield
        for future in pending:
            future.cancel()


def threads() -> ThreadPoolExecutor:
    """The kernels release the interpreter's lock, but the code around them keeps more than a few threads waiting."""
    return ThreadPoolExecutor(min(os.cpu_count() or 1, 4))


def cores() -> int:
    """How many this process may use, within any limit of its container."""
    return loky.cpu_count()


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Callable[..., Any], int]]:
    if os.name == "posix":
        # Left to start with the first worker, this would undo the mask that `submit` sets.
        resource_tracker.ensure_running()
    # The workers stay for a few idle seconds, so that a second map finds everything loaded. Other settings get new
    # workers, and so does another working folder, in which relative paths mean other files.
    settings = ONE_THREAD | {"PWD": str(Path.cwd())}
    pool = loky.get_reusable_executor(jobs, env=settings, initializer=_end_with, initargs=(os.getpid(),))

    def submit(function: Callable[[Any], Any], item: Any) -> Any:
        # Workers start here, and inherit the mask. So Ctrl-C reaches only this process, however early it comes.
        with interrupts_held():
            return pool.submit(function, item)

    try:
        yield submit, jobs
    except loky.BrokenProcessPool as error:
        raise PlaytellError("a worker process died, perhaps for lack of memory: try fewer --jobs") from error
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise


def _end_with(parent: int) -> None:
    """Runs in each worker. A parent that is killed cannot stop its workers, so they stop themselves."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(ORPHAN_CHECK)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(scheduler: str) -> Iterator[tuple[Callable[..., Any], int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise PlaytellError("--scheduler needs Dask: install playtell with its `dask` extra") from error
    try:
        client = Client(scheduler, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PlaytellError(f"no Dask scheduler answers at {scheduler}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            raise PlaytellError(f"the Dask scheduler at {scheduler} has no workers") from error

        def submit(function: Callable[[Any], Any], item: Any) -> Any:
            # Dask looks inside arguments for tasks and futures, and rebuilds them. Behind `partial` it cannot.
            return client.submit(partial(function, item), key=f"playtell-{uuid4().hex}")

        try:
            yield submit, sum(client.nthreads().values())
        except KilledWorker as error:
            raise PlaytellError(f"workers of {scheduler} died: do they have this playtell, and memory?") from error
