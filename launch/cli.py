"""The `playtell` command."""

import typer

from .commands import tanks
from .commands.following import demo, replay, watch
from .commands.scouting import actions, evaluate, rename, report, segment, show, train
from .commands.team import coach, relay, spar

app = typer.Typer(
    help="Learn an opponent's plays from its logs, then call them live.",
    epilog="The first run after an install compiles for up to a minute.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo.demo,
    train.train,
    show.show,
    rename.rename,
    report.report,
    evaluate.evaluate,
    watch.watch,
    coach.coach,
    relay.relay,
    spar.spar,
    replay.replay,
    actions.actions,
    segment.segment,
):
    app.command()(command)
app.add_typer(tanks.tanks, name="tanks")
