"""`playtell spar`: find the tactic for an opponent by playing it, or compare two versions of a team."""

from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from ....live.rcssserver.advice import Style, Tactic
from ....models.errors import InputError, PlaytellError
from ....models.learned.tactic import SparredTactic
from ....models.text import printable
from ...shell import options
from ...shell.console import progress_bars, say, warn
lazy from ....models.playbook import FORMAT, Playbook
lazy from ....offline.parallel import cores
lazy from ....offline.sparring.camp import Camp
lazy from ....offline.sparring.candidates import BUNDLED, expand
lazy from ....offline.sparring.ledger import Played, open_ledger
lazy from ....offline.sparring.search import Difference
lazy from ....offline.sparring.venue import Entrant, Venue

Tactics = Annotated[
    list[str] | None,
    typer.Option(
        "--tactic",
        metavar="TACTIC",
        help="One to try, such as 'low' or 'depth=-4,0 reach=10,16', where commas give alternatives. Repeatable."
        "  [default: a grid of the bundled numbers]",
    ),
]
ServerOptions = Annotated[
    list[str] | None,
    typer.Option("--server-option", metavar="NAME=VALUE", help="For the server, such as half_time=150. Repeatable."),
]


def spar(
    team: Annotated[str, typer.Option(metavar="COMMAND", help="The shell command that starts your team.")],
    opponent: Annotated[str, typer.Option(metavar="COMMAND", help="The shell command that starts the opponent.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FOLDER", help="For the results and logs. Name it again to resume."),
    ],
    playbook: Annotated[
        Path | None, typer.Option("--playbook", "-p", metavar="FILE", help="The opponent's, to store the winner in.")
    ] = None,
    tactic: Tactics = None,
    compare: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="Search nothing, but measure --team against this version.")
    ] = None,
    matches: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="Matches to spend on the search.")] = 60,
    confirm: Annotated[int, typer.Option(min=2, metavar="N", help="Fresh matches for each of the two compared.")] = 12,
    jobs: options.Jobs = None,
    server: Annotated[str, typer.Option(metavar="PROGRAM", help="The server.")] = "rcssserver",
    server_option: ServerOptions = None,
) -> None:
    """Play your team against an opponent on a real server, to find the tactic that does best."""
    if compare is not None and (tactic or playbook or compare == team):
        raise PlaytellError("--compare takes a command other than --team's, and no --tactic or --playbook")
    names, held = _read(playbook)
    if compare is None:
        baseline, rivals = Entrant(team, ""), [Entrant(team, text) for text in _candidates(tactic, held)]
    else:
        baseline, rivals = Entrant(compare), [Entrant(team)]
    venue = Venue(opponent, server, server_option or ())
    jobs = jobs or cores()
    if not venue.is_isolated:
        warn(
            "this system gives no private network to a match, so others can reach its server unless a firewall stops it"
        )
    if jobs > 1 and not venue.has_room_for_many([team, baseline.command]):
        say("Matches run one at a time. For more, pass {port} and {coach_port} to both teams in their commands.")
        jobs = 1

    with open_ledger(output, opponent, venue.options) as ledger, progress_bars() as progress:

        def check(match: Played) -> None:
            if names and match.opponent not in names:
                raise InputError(playbook, f"is the playbook of {names[0]}, but the opponent is {match.opponent}")

        def report(match: Played) -> None:
            say(f"{match.log}: {match.goals[0]}-{match.goals[1]}, {_label(match.entrant)}")
            check(match)

        for match in ledger.matches:
            check(match)
        say(f"{output} holds {len(ledger.matches)} matches so far. Stop at any time: the same command resumes.")
        camp = Camp(venue, ledger, jobs, report, warn, progress)
        ranked = camp.search([baseline, *rivals], max(matches, 2)) if len(rivals) > 1 else []
        winner = next((entrant for entrant in ranked if entrant != baseline), rivals[0])
        camp.measure([winner, baseline], confirm)

    gain = camp.gain(winner, baseline)
    _print_table("Search, best first (luck flatters the top)", camp, ranked, False)
    _print_table("Fresh matches", camp, [winner, baseline], True)
    _print_gain(gain)
    if playbook:
        chosen = Tactic.parse(winner.tactic or "")
        count = min(len(camp.margins(entrant, True)) for entrant in (winner, baseline))
        _store(playbook, SparredTactic(chosen.name, chosen.numbers, gain.mean, gain.low, gain.high, count))


def _read(path: Path | None) -> tuple[list[str], SparredTactic | None]:
    """The names of the playbook's team, and its tactic. Whatever would stop it being saved is found now."""
    if path is None:
        return [], None
    if not path.exists():
        raise InputError(path, "does not exist: spar without --playbook, train on the logs, then spar again with it")
    FORMAT.check_destination(path)
    playbook = Playbook.load(path)
    return playbook.teams, playbook.tactic


def _candidates(patterns: list[str] | None, held: SparredTactic | None) -> list[str]:
    """A search also tries the playbook's own tactic, so that only a better one takes its place."""
    found = [text for text in expand(patterns or BUNDLED) if text]
    if not found:
        raise PlaytellError("--tactic is empty: give a name or numbers, such as 'depth=-4'")
    if held and len(found) > 1:
        found = list(dict.fromkeys([str(Tactic(held.name, held.numbers)), *found]))
    if unknown := {key for text in found for key in Tactic.parse(text).numbers} - set(Style._fields):
        warn(f"the bundled players' end ignores {', '.join(sorted(unknown))}: your own code must apply it")
    return found


def _label(entrant: Entrant) -> str:
    return entrant.command if entrant.tactic is None else entrant.tactic or "the team's default"


def _print_table(title: str, camp: Camp, entrants: list[Entrant], fresh: bool) -> None:
    if entrants:
        print(f"{title}\n  Matches  Goal difference")
    for entrant in entrants:
        margins = camp.margins(entrant, fresh)
        print(f"  {len(margins):7}  {mean(margins):+15.1f}  {printable(_label(entrant))}")


def _print_gain(gain: Difference) -> None:
    doubt = "" if gain.low > 0 or gain.high < 0 else " That could be chance: a higher --confirm narrows the interval."
    print(f"Gain: {gain.mean:+.1f} goals a match (95% interval {gain.low:+.1f} to {gain.high:+.1f}).{doubt}")


def _store(path: Path, found: SparredTactic) -> None:
    """The playbook is read again, since it may have been retrained in the hours between."""
    playbook = Playbook.load(path)
    held = playbook.tactic
    if found.gain > 0:
        replace(playbook, tactic=found).save(path)
        say(f"Stored in {path}" + (f", in place of {held.describe()}" if held and held != found else ""))
    elif held and (held.name, held.numbers) == (found.name, found.numbers):
        replace(playbook, tactic=None).save(path)
        say(f"Took this tactic out of {path}, since it did not beat the team's default")
    else:
        say(f"Left {path} as it was, since this tactic did not beat the team's default")
