"""Putting the folder together."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ...live.rcssserver.coach import check_team
from ...models.errors import InputError, PlaytellError
from ...models.playbook import Playbook
from ...models.runtime.progress import Progress
from ...models.runtime.threads import ONE_THREAD
from .runtime import PYTHON, copy_packages, copy_python

LAUNCHER = f"""#!/bin/sh
# This folder's own Python. Its kernels are compiled for any processor of this family.
runtime="$(cd "$(dirname "$0")" && pwd)/runtime"
unset NUMBA_CACHE_DIR NUMBA_CACHE_LOCATOR_CLASSES NUMBA_CPU_FEATURES
export NUMBA_CPU_NAME=generic LD_LIBRARY_PATH="$runtime/lib${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"
exec "$runtime/{PYTHON}" "$@"
"""
START = """#!/bin/sh
# start HOST BASEDIR NUM [OPTION...]
# Number 12 is the coach, and for any other this does nothing. The options go to playtell.
here="$(cd "$(dirname "$0")" && pwd)"
host="${{1:-127.0.0.1}}"
[ "${{3:-12}}" = 12 ] || exit 0
cd "${{2:-.}}" || exit
shift $(($# < 3 ? $# : 3))
exec "$here/python" -m playtell.launch {role} --host "$host" --publish off{playbooks} "$@"{command}
"""
_UNSAFE = re.compile(r"[^\w-]")


def prepare(folder: Path, team: str, playbooks: Sequence[Playbook], command: Sequence[str], progress: Progress) -> None:
    """With a `command` the folder starts the relay in front of that coach, and without one it is the team's coach.

    The folder appears whole or not at all.
    """
    if sys.platform != "linux" or not shutil.which("ldd"):
        raise PlaytellError("a folder can be prepared only on Linux, like the tournament's machines, and with `ldd`")
    if not command:
        check_team(team)
    if os.path.lexists(folder) and (folder.is_symlink() or not folder.is_dir() or any(folder.iterdir())):
        raise InputError(folder, "exists, so it was left alone: remove it, or choose a new name")
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        _write_scripts(draft, team, playbooks, command)
        for done, step in enumerate(steps := (copy_python, copy_packages, _rehearse)):
            progress("Copying Python and compiling", done, len(steps))
            step(draft / "runtime")
            _open_to_all(draft)
        draft.rename(folder)


def _open_to_all(draft: Path) -> None:
    """Whatever the umask is, and however the files that were copied had been locked."""
    for path in (draft, *draft.rglob("*")):
        path.chmod(0o755 if path.is_dir() or os.access(path, os.X_OK) else 0o644)


def _write_scripts(draft: Path, team: str, playbooks: Sequence[Playbook], command: Sequence[str]) -> None:
    for number, playbook in enumerate(playbooks, 1):
        (draft / "playbooks").mkdir(exist_ok=True)
        playbook.save(draft / "playbooks" / f"{number}-{_UNSAFE.sub('_', playbook.team)[:40]}.playbook")
    start = START.format(
        role="relay" if command else f"coach --team {shlex.quote(team)}",
        playbooks=' --playbook "$here/playbooks"' if playbooks else "",
        command=f" -- {shlex.join(command)}" if command else "",
    )
    for name, script in (("start", start), ("python", LAUNCHER)):
        (draft / name).write_text(script)
        (draft / name).chmod(0o755)


def _rehearse(runtime: Path) -> None:
    draft = runtime.parent
    program: list[str | Path] = [draft / "python", "-B", "-m", f"{__package__}.rehearsal", *draft.glob("playbooks")]
    run = subprocess.run(program, env=os.environ | ONE_THREAD, capture_output=True, text=True, check=False)
    if run.returncode:
        cause = run.stderr.strip().rpartition("\n")[2] or f"status {run.returncode}"
        raise PlaytellError(f"the copy of Python could not follow a match: {cause}")
