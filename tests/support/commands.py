"""Running playtell as users do: in a process of its own."""

import json
import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "playtell.launch"]
PATIENCE = 400
"""Seconds. The first run of a kernel compiles it."""


def playtell(*arguments, **options):
    """It must succeed."""
    done = _run(arguments, options)
    assert done.returncode == 0, done.stderr
    return done


def refusal(*arguments, **options):
    """The one line with which it fails."""
    done = _run(arguments, options)
    assert done.returncode == 1, done.stderr
    (line,) = [line for line in done.stderr.splitlines() if not line.startswith("playtell: warning")]
    return line


def replayed(*arguments, **options):
    return [json.loads(line) for line in playtell("replay", *arguments, **options).stdout.splitlines()]


@contextmanager
def running(*arguments, command=COMMAND, **options):
    """It is killed on leaving, if it has not ended."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, *map(str, arguments)], **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def of_type(messages, kind, **fields):
    return [m for m in messages if m["type"] == kind and all(m.get(name) == value for name, value in fields.items())]


def _run(arguments, options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=PATIENCE, **options)
