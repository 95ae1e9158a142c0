"""Things to do about a team, each with the counts that suggest it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from statistics import fmean

from ...models.text import counted, percent
from .attacks import Attack, cited
from .evidence import Evidence
from .footage import Moment
from .habits import from_the_restart

FEWEST = 3
"""Cases that a suggestion must rest on."""
CITED = 4


@dataclass
class Countermeasure:
    action: str
    evidence: str
    moments: list[Moment]


def countermeasures(facts: Evidence, most: int = 3) -> list[Countermeasure]:
    """What sparring proved comes first. Then one for each question, and the others where those lack evidence."""
    sources = (_tactic, _whole_plan, _stop, _attack, _press, _behind, _restart, _play)
    return list(islice(chain.from_iterable(source(facts) for source in sources), most))


def surely(hits: int, trials: int) -> float:
    """The lower end of Wilson's 95% interval for a share, so that a few lucky cases do not lead."""
    z, share = 1.96, hits / trials
    margin = z * math.sqrt(share * (1 - share) / trials + (z / trials / 2) ** 2)
    return (share + z * z / (2 * trials) - margin) / (1 + z * z / trials)


def _measure(facts: Evidence, action: str, evidence: str, moments: Iterable[Moment]) -> Countermeasure:
    return Countermeasure(action, evidence, cited(facts.game, moments, CITED))


def _moments(attacks: Iterable[Attack]) -> list[Moment]:
    return [attack.moment for attack in attacks]


def _led_to(facts: Evidence, outcome: str) -> str:
    return f"led to a {facts.game.word(outcome)}"


def _tactic(facts: Evidence) -> Iterator[Countermeasure]:
    if (tactic := facts.playbook.tactic) and tactic.low > 0:
        yield Countermeasure("Play the tactic that sparring found", f"{tactic.describe()}.", [])


def _whole_plan(facts: Evidence) -> Iterator[Countermeasure]:
    """In a game with no object to contend for, a plan is a whole match."""
    total = sum(seen.count for _, seen in facts.plans)
    if facts.plans and not facts.display.object:
        plan, seen = max(facts.plans, key=lambda pair: pair[1].count)
        if seen.count >= FEWEST and surely(seen.count, total) > 1 / len(facts.plans):
            words = f"It was their plan {seen.count} times in {total}: {plan.description}."
            yield _measure(facts, f"Prepare first for \u201c{plan.name}\u201d", words, seen.moments)


def _stop(facts: Evidence) -> Iterator[Countermeasure]:
    if not (scoring := facts.scoring):
        return
    whole = f"their {counted(len(scoring.attacks), 'attack')} that {_led_to(facts, scoring.outcome)}"
    area, from_there = next(iter(scoring.sources.items()), ("", []))
    (giver, receiver), linked = next(iter(scoring.links.items()), ((0, 0), []))
    if len(linked) >= FEWEST:
        words = f"It was the last pass in {len(linked)} of {whole}. #{receiver} finished {scoring.finishers[receiver]}."
        yield _measure(facts, f"Cut the pass from #{giver} to #{receiver}", words, _moments(linked))
    elif len(from_there) >= FEWEST:
        words = f"The approach began there in {len(from_there)} of {whole}."
        yield _measure(facts, f"Stop them {area}", words, _moments(from_there))


def _attack(facts: Evidence) -> Iterator[Countermeasure]:
    if not (conceding := facts.conceding):
        return
    whole = f"the {counted(len(conceding.attacks), 'attack')} on them that {_led_to(facts, conceding.outcome)}"
    area, from_there = next(iter(conceding.sources.items()), ("", []))
    place, sudden = next(iter(conceding.sudden.items()), ("", []))
    if facts.display.object and len(sudden) >= max(FEWEST, len(from_there) + 1):
        words = f"{len(sudden)} of {whole} began there, in open play, and never left."
        yield _measure(facts, f"Go for the loose {facts.display.object} {place}", words, _moments(sudden))
    elif len(from_there) >= FEWEST:
        words = f"The approach began there in {len(from_there)} of {whole}."
        yield _measure(facts, f"Attack them {area}", words, _moments(from_there))


def _press(facts: Evidence) -> Iterator[Countermeasure]:
    """Where they most surely lose it often, of the two thirds of the field that are nearest their own end."""
    left, _, right, _ = facts.game.scenery(facts.playbook.context).bounds
    reach = left + 2 * (right - left) / 3
    places = [p for p in facts.losses if len(p.lost) >= FEWEST and fmean(loss.place[0] for loss in p.lost) < reach]
    if not (facts.display.object and places):
        return
    there = max(places, key=lambda place: surely(len(place.lost), place.visits))
    others = [place for place in facts.losses if place is not there]
    elsewhere = sum(len(place.lost) for place in others) / (sum(place.visits for place in others) or 1)
    if (share := len(there.lost) / there.visits) > elsewhere:
        ((agent, count),) = there.losers.most_common(1)
        words = (
            f"They lost {len(there.lost)} of the {there.visits} attacks that came there: {percent(share)}, "
            f"against {percent(elsewhere)} in other areas. #{agent} lost {count} of them."
        )
        yield _measure(facts, f"Press them {there.area}", words, there.moments)


def _behind(facts: Evidence) -> Iterator[Countermeasure]:
    good = [attack for attack in facts.breaches if attack.outcome]
    if len(good) >= FEWEST:
        least = facts.game.outcomes[-1]
        others = facts.faced - len(facts.breaches)
        words = (
            f"{len(good)} of {len(facts.breaches)} attacks with such a pass {_led_to(facts, least)}, "
            f"against {facts.suffered[least] - len(good)} of the other {others:,}."
        )
        if len(good) * others > (facts.suffered[least] - len(good)) * len(facts.breaches):
            yield _measure(facts, "Pass behind their line", words, _moments(good))


def _restart(facts: Evidence) -> Iterator[Countermeasure]:
    usual = [(*r.receivers.most_common(1)[0], r) for r in facts.restarts if r.receivers]
    if usual := [row for row in usual if row[1] >= FEWEST]:
        receiver, count, restart = max(usual, key=lambda row: surely(row[1], len(row[2].attacks)))
        moments = [from_the_restart(attack) for attack in restart.attacks if attack.actions[0].target == receiver]
        words = f"{count} of the {len(restart.attacks)} that they took were passes to #{receiver}."
        yield _measure(facts, f"Mark #{receiver} at each {facts.game.word(restart.setting)}", words, moments)


def _play(facts: Evidence) -> Iterator[Countermeasure]:
    for entry in [*facts.dangerous, *facts.frequent][:1]:
        if entry.seen.count >= FEWEST:
            words = f"They ran it to the end {entry.seen.count} times."
            yield _measure(facts, f"Learn to spot play {entry.play.id}", words, entry.seen.moments)
