"""`playtell tanks`: the tank simulator."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...models.errors import InputError, PlaytellError
from ...models.message import FRAMES_ADDRESS, ORDERS_ADDRESS
from ...models.text import printable
from ..shell import options
from ..shell.console import progress_bars, say, warn
lazy from ...games.tanks.battle_log import FORMAT
lazy from ...games.tanks.foresight import Prior
lazy from ...games.tanks.layout import SUFFIX
lazy from ...games.tanks.simulator import recorder
lazy from ...games.tanks.simulator.battle import Battle
lazy from ...games.tanks.simulator.recorder import BattleRecorder
lazy from ...games.tanks.simulator.server import Server
lazy from ...offline.tanks import battles, commanders
lazy from ...offline.tanks.battles import seed_range
lazy from ...offline.tanks.labelling import LabelSheet
lazy from ...offline.tanks.trial import in_words, run_trial

tanks = typer.Typer(help="Play, record and score tank battles.", no_args_is_help=True, rich_markup_mode=None)


class Defence(StrEnum):
    NONE = "none"
    REACTIVE = "reactive"
    PREDICTING = "predicting"
    TOLD = "told"


ScenarioName = Annotated[
    str,
    typer.Argument(
        metavar="[SCENARIO]",
        help="A TOML file; the paper's `parallel` or `gorge`; `attack`, whose plan the seed draws; or one plan: "
        "frontal, left_flank, right_flank, pincer, feint, ambush, trident, long_hook or double_back.",
    ),
]
Seeds = Annotated[str, typer.Option(metavar="FIRST-LAST", help="One battle for each of these seeds.")]
Opponent = Annotated[
    int | None, typer.Option(min=0, metavar="NUMBER", help="Red favours two plans, which this number draws.")
]
Fog = Annotated[bool, typer.Option("--fog", help="Show only what Blue's tanks and lookouts see.")]


@tanks.command()
def play(
    scenario: ScenarioName = "attack",
    seed: Annotated[int, typer.Option(min=0, max=10**18, help="The same seed and orders give the same battle.")] = 0,
    speed: Annotated[float, typer.Option(min=0, help="Times real time. 0 is as fast as possible.")] = 10,
    defender: Annotated[Defence, typer.Option(help="Who commands Blue, beside its script and orders.")] = Defence.NONE,
    frames: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to publish frames.")] = FRAMES_ADDRESS,
    orders: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to take orders.")] = ORDERS_ADDRESS,
    listeners: Annotated[int, typer.Option(min=0, help="Wait for this many subscribers to the frames.")] = 0,
    paused: Annotated[bool, typer.Option("--paused", help="Send the first frame, then wait for `resume`.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Record the battle.")] = None,
    fog: Fog = False,
    opponent: Opponent = None,
) -> None:
    """Run one battle, publishing its frames and taking orders over ZeroMQ."""
    if output:
        FORMAT.check_destination(output)
    battle = Battle(battles.scenarios(scenario, opponent)(seed), seed, fog)
    commander, recorder = commanders.commander(defender, battle.scenario), BattleRecorder(battle)
    Battle(battle.scenario, fog=fog).step()  # compiles, so that no listener takes the wait for a dead feed
    with Server(frames, orders, warn) as server:
        say(f"Publishing frames on {server.sender.address}\nTaking orders on {server.orders_address}")
        if listeners:
            say("Waiting for listeners, such as `playtell watch --game tanks ADDRESS`")
            server.sender.wait_for_listeners(listeners)
        server.paused = paused
        try:
            server.run(battle, recorder, speed, commander)
        finally:
            print(printable(battles.result(battle)), flush=True)
            if output:
                recorder.recording().save(output)


@tanks.command()
def record(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="PATH", help="A folder, or for one battle a *.battle file.")
    ],
    scenario: ScenarioName = "attack",
    seeds: Seeds = "0",
    defender: Annotated[
        Defence | None, typer.Option(help="Who commands Blue.  [default: reactive against a plan, or else none]")
    ] = None,
    fog: Fog = False,
    opponent: Opponent = None,
) -> None:
    """Play battles at full speed and save them, for `train`, `replay`, `watch`, `segment` and `report`.

    Each battle's plan goes into the folder's labels.csv, for `train --labels`. Against an --opponent, the predicting
    defender learns its favourites from one battle to the next.
    """
    chosen, scenario_of = battles.seed_range(seeds), battles.scenarios(scenario, opponent)
    defender = defender or (Defence.REACTIVE if scenario in battles.ATTACKS else Defence.NONE)
    paths = {seed: output / f"{Path(scenario).stem}-{seed}{SUFFIX}" for seed in chosen}
    sheet = None
    if output.suffix == SUFFIX and not output.is_dir():
        if len(chosen) > 1:
            raise PlaytellError(f"{output} can hold one battle, not {len(chosen)}: name a folder")
        paths = {chosen[0]: output}
    else:
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(output, f"cannot be used as a folder: {error.strerror}") from error
        sheet = LabelSheet(output)
    for path in paths.values():
        FORMAT.check_destination(path)
    prior = None if opponent is None else Prior()
    for seed, path in paths.items():
        battle = Battle(scenario_of(seed), seed, fog)
        recorder.play(battle, commanders.commander(defender, battle.scenario, prior)).save(path)
        if sheet:
            sheet.label(path.name, battle.scenario, Path(scenario).stem)
        print(printable(f"{path}: {battles.result(battle)}"), flush=True)


@tanks.command()
def trial(
    seeds: Seeds = "1000-1199",
    segmented: Annotated[int, typer.Option(min=0, help="Play the paper's scenarios on this many of the seeds.")] = 20,
    fog: Fog = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    jobs: options.Jobs = None,
) -> None:
    """Score the segmentation, the call of the attacker's plan, and the reactive, predicting and told defenders.

    Seeds below 1000 were used in development.
    """
    with progress_bars() as progress:
        figures = run_trial(seed_range(seeds), segmented, fog, jobs, progress)
    print(json.dumps(figures) if as_json else "\n".join(in_words(figures)))
