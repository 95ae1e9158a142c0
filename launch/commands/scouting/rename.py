"""`playtell rename`."""

from pathlib import Path
from typing import Annotated

import typer

from ...shell.console import say
lazy from ....models.learned import plan as plans
lazy from ....models.playbook import Playbook
lazy from ....offline.training.plans.listing import listing


def rename(
    path: Annotated[Path, typer.Argument(metavar="PLAYBOOK")],
    plan: Annotated[str, typer.Argument(metavar="PLAN", help="Its name, or its number as `show` lists it.")],
    name: Annotated[str, typer.Argument(metavar="NEW_NAME")],
) -> None:
    """Give one of a playbook's plans a name of your own."""
    playbook = Playbook.load(path)
    plans.rename(playbook, plan, name.strip())
    playbook.save(path)
    say("\n".join([*listing(playbook), f"Wrote {path}"]))
