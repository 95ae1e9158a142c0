"""The `playtell` command."""

from importlib import import_module

import typer

COMMANDS = {
    "demo": "following.demo",
    "train": "scouting.train",
    "show": "scouting.show",
    "rename": "scouting.rename",
    "report": "scouting.report",
    "evaluate": "scouting.evaluate",
    "watch": "following.watch",
    "coach": "team.coach",
    "relay": "team.relay",
    "spar": "team.spar",
    "audit": "team.audit",
    "prepare": "team.prepare",
    "replay": "following.replay",
    "actions": "scouting.actions",
    "segment": "scouting.segment",
    "tanks": "tanks",
}
"""Each command's module under `commands`, in the order of the help. The module has a member of the command's name."""


def application(wanted: str = "") -> typer.Typer:
    """The command line. If `wanted` names a command, only that one is loaded, which starts it sooner."""
    app = typer.Typer(
        help="Learn an opponent's plays and plans from its logs, then call them live.",
        epilog="The first run after an install compiles, which takes some seconds.",
        callback=lambda: None,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        command = getattr(import_module(f"{__package__}.commands.{COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)
    return app
