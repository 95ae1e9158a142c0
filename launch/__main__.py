"""Where the `playtell` command starts. It is ready for Ctrl-C before it imports anything slow."""

import os
import sys

from ..models.runtime.signals import exit_on_signals
from ..models.runtime.threads import ONE_THREAD
from .shell.garbage import collect_seldom
lazy from ..models.errors import PlaytellError
lazy from ..models.text import printable
lazy from .cli import application


def main() -> None:
    exit_on_signals()
    collect_seldom()
    os.environ.update(ONE_THREAD | os.environ)

    try:
        application(*sys.argv[1:2])(prog_name="playtell")
    except (PlaytellError, OSError) as error:
        sys.exit(printable(f"playtell: {error}"))


if __name__ == "__main__":
    main()
