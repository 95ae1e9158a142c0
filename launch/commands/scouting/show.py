"""`playtell show`."""

import io
import json
from pathlib import Path
from typing import Annotated

import typer
lazy import networkx

from ....models.errors import InputError, PlaytellError
from ....models.io.storage import check_output, write_atomically
from ....models.text import counted, printable
from ...shell import log_options
from ...shell.console import say
lazy from ....models.playbook import Playbook
lazy from ....models.runtime.registry import load_game
lazy from ....offline import description
lazy from ....offline.masda.abstraction import AbstractGraph
lazy from ....offline.masda.topic import abstract_graph, attack_graph
lazy from ....offline.training.plans.listing import listing, plans_data

TOP = 10
RULES = 2


def show(
    path: Annotated[Path, typer.Argument(metavar="PLAYBOOK")],
    ids: Annotated[list[str] | None, typer.Argument(metavar="[PLAY]...", help="Plays to show with every rule.")] = None,
    top: Annotated[int | None, typer.Option(min=0, help=f"How many plays.  [default: {TOP}; all in JSON]")] = None,
    outcome: log_options.Outcome = "",
    set_plays: Annotated[bool, typer.Option("--set-plays", help="Only plays that begin with a restart.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    graphml: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the abstract action graph.")] = None,
    level: log_options.Level = None,
    weak: Annotated[int, typer.Option(min=1, help="The graph's least weak connection.")] = 1,
) -> None:
    """Describe the plans and plays of a playbook, best first, or export its graph.

    --level and --weak apply to --graphml.
    """
    playbook = Playbook.load(path)
    game = load_game(playbook.game).fitted(playbook.context)
    log_options.check_outcome(game, outcome)
    if graphml:
        check_output(graphml, "a graph that playtell wrote", lambda head: b'attr.name="playtell"' in head)
        graph = attack_graph(game, playbook, outcome, level) if outcome else abstract_graph(game, playbook, level)
        _write_graphml(graphml, graph, weak)
        return
    if level is not None or weak != 1:
        raise PlaytellError("--level and --weak apply only to --graphml: train again for plays at another level")

    known = {play.id: play for play in [*playbook.plays, *playbook.routines]}
    if unknown := [name for name in ids or () if name.upper() not in known]:
        raise InputError(path, f"has no play {unknown[0]}: plays are named P1, P2 and so on")
    plays = [known[name.upper()] for name in ids] if ids else playbook.plays
    if set_plays:
        plays = [play for play in plays if play.setting]
    if outcome:
        plays = [play for play in plays if play.reached(outcome, game.outcomes)]
        plays.sort(key=lambda play: -play.reached(outcome, game.outcomes))
    shown = plays[: TOP if top is None and not (ids or as_json) else top]
    if as_json:
        print(json.dumps(description.playbook_data(game, playbook, shown) | {"plans": plans_data(playbook)}))
        return
    blocks = [description.summary(playbook) + ([f"Tactic: {playbook.tactic.describe()}"] if playbook.tactic else [])]
    if not (ids or set_plays or outcome) and (plans := listing(playbook, steps=True)):
        blocks.append(plans)
    names = description.titles(game, playbook)
    blocks += [list(description.describe(game, play, None if ids else RULES, names.get(play.id, ""))) for play in shown]
    if len(shown) < len(plays):
        blocks.append([f"{len(plays) - len(shown)} more: use --top, or name a play to see all its rules"])
    print(printable("\n\n".join(map("\n".join, blocks))))


def _write_graphml(path: Path, abstract: AbstractGraph, weak: int) -> None:
    graph, file = abstract.to_networkx(weak), io.BytesIO()
    graph.graph["playtell"] = "abstract action graph"
    networkx.write_graphml(graph, file)
    write_atomically(path, file.getvalue())
    say(f"Wrote {path}: {counted(len(graph), 'node')} and {counted(graph.size(), 'connection')}")
