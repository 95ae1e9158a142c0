"""Digests that tell when two matches are the same one, and when code or its settings have changed."""

import hashlib
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from ...models.frame import Match
from ...models.text import counted
from .cache import digest
from .finding import Warn

PRECISION = 1e4
NAMED = 3
"""Of the logs that share a warning, so many are named."""


def trace(match: Match) -> NDArray[np.uint64]:
    """For each frame, a digest of the teams and of all positions so far. A file's format and name play no part."""
    places = np.concatenate([part[..., :2].reshape(len(match), -1) for part in (match.agents, match.objects)], axis=1)
    whole = np.rint(places.astype(np.float64) * PRECISION).astype(np.int64).view(np.uint64)
    random = np.random.default_rng(zlib.crc32(repr(match.teams).encode()))
    weights = random.integers(0, 1 << 64, whole.shape[1] + 1, np.uint64) | np.uint64(1)
    frames = whole @ weights[1:] + weights[0]
    return np.cumsum((frames ^ frames >> np.uint64(29)) * weights[0])


def match_id(trace: NDArray[np.uint64]) -> str:
    return f"{int(trace[-1]) >> 32:08x}"


def repeats(traces: Sequence[NDArray[np.uint64]]) -> dict[int, int]:
    """For each match that is the same as another, or only the start of it, the index of that other."""
    ends = np.array([trace[-1] for trace in traces], np.uint64)
    order = np.argsort(ends, kind="stable")
    ends = ends[order]
    originals: dict[int, int] = {}
    for index in sorted(range(len(traces)), key=lambda index: -len(traces[index])):
        if index not in originals:
            first, last = (np.searchsorted(ends, traces[index], side) for side in ("left", "right"))
            for frame in np.flatnonzero(last > first):
                for other in order[first[frame] : last[frame]].tolist():
                    if other != index:
                        originals.setdefault(other, index)
    return originals


def once_each(matches: Sequence[tuple[str, NDArray[np.uint64], list[str]]], warn: Warn) -> Iterator[int]:
    """The index of each match that is no second copy, given names, traces and warnings. All else goes to `warn`."""
    originals = repeats([trace for _, trace, _ in matches])
    warned: dict[str, list[str]] = {}
    for index, (name, _, warnings) in enumerate(matches):
        if index in originals:
            warn(f"{name}: is the same match as {matches[originals[index]][0]}; counted once")
            continue
        for warning in warnings:
            warned.setdefault(warning, []).append(name)
        yield index
    for warning, names in warned.items():
        for name in names[:NAMED]:
            warn(f"{name}: {warning}")
        if len(names) > NAMED:
            warn(f"the same holds for {counted(len(names) - NAMED, 'more log')}")


def makers_key(makers: Iterable[object]) -> str:
    """Changes whenever these objects' settings or code do, or the code of playtell beneath them."""
    makers = list(makers)
    packages = {_package(type(maker).__module__) for maker in makers}
    root = __name__.partition(".")[0]
    packages |= {f"{root}.{name}" for name in ("models", "games", "live", "offline")}
    return digest(
        [_settings(maker) for maker in makers], [_source_key(name) for name in sorted(packages)], np.__version__
    )


def _package(module: str) -> str:
    """The top-level package, or the first below it that has a file of its own."""
    parts = module.split(".")
    names = (".".join(parts[:count]) for count in range(1, len(parts) + 1))
    return next((name for name in names if getattr(sys.modules.get(name), "__file__", None)), module)


@cache
def _source_key(name: str) -> str:
    file = getattr(import_module(name), "__file__", None)
    if file is None:
        return uuid4().hex  # Code typed into an interpreter may change at any time.
    path = Path(file)
    files = sorted(path.parent.rglob("*")) if path.stem == "__init__" else [path]
    content = hashlib.sha256()
    for path in files:
        if path.is_file() and "__pycache__" not in path.parts:
            content.update(path.read_bytes())
    return content.hexdigest()


def _settings(value: Any) -> Any:
    """A value in a form whose `repr` is the same in every run, if it has one."""
    if isinstance(value, dict):
        return [(key, _settings(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [_settings(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if callable(value) or not hasattr(value, "__dict__"):
        return value
    kind = type(value)
    state = {key: item for key, item in vars(value).items() if not isinstance(getattr(kind, key, 0), cached_property)}
    return kind.__module__, kind.__qualname__, _settings(state)
