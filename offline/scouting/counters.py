"""Things to do about a team, each with the counts that suggest it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import fmean

from ...models.text import counted, percent
from .attacks import Attack, cited
from .evidence import Evidence
from .findings import Successes
from .footage import CitedMoment
from .habits import from_the_restart

FEWEST = 3
"""Cases that a suggestion must rest on."""
CITED = 4
LOPSIDED = 2 / 3


@dataclass
class Countermeasure:
    action: str
    evidence: str
    moments: list[CitedMoment]


def countermeasures(facts: Evidence, most: int = 3) -> list[Countermeasure]:
    """What sparring proved comes first. Then one for each question, and the others where those lack evidence."""
    sources = (_tactic, _whole_plan, _stop, _attack, _press, _behind, _restart, _play)
    return list(islice(chain.from_iterable(source(facts) for source in sources), most))


def surely(hits: int, trials: int) -> float:
    """The lower end of Wilson's 95% interval for a share, so that a few lucky cases do not lead."""
    z, share = 1.96, hits / trials
    margin = z * math.sqrt(share * (1 - share) / trials + (z / trials / 2) ** 2)
    return (share + z * z / (2 * trials) - margin) / (1 + z * z / trials)


def _measure(facts: Evidence, action: str, evidence: str, cases: Sequence[CitedMoment]) -> Countermeasure:
    """It says so if one opponent of several supplied most of the cases."""
    ((opponent, count),) = facts.opponents(cases).most_common(1)
    if count >= LOPSIDED * len(cases) and any(match.opponent != opponent for match in facts.playbook.matches):
        evidence += f" {'All' if count == len(cases) else f'{count} of the'} {len(cases)} were against {opponent}."
    return Countermeasure(action, evidence, cited(facts.game, cases, CITED))


def _moments(attacks: Iterable[Attack]) -> list[CitedMoment]:
    return [attack.moment for attack in attacks]


def _led_to(facts: Evidence, outcome: str) -> str:
    return f"led to a {facts.game.word(outcome)}"


def _tactic(facts: Evidence) -> Iterator[Countermeasure]:
    if (tactic := facts.playbook.tactic) and tactic.low > 0:
        yield Countermeasure("Play the tactic that sparring found", f"{tactic.describe()}.", [])


def _whole_plan(facts: Evidence) -> Iterator[Countermeasure]:
    """In a game with no object to contend for: the plan that wins them most, or else one that they clearly favour."""
    if facts.display.object or len(facts.plans) < 2:
        return
    best = max(facts.plans, key=lambda entry: facts.record(entry.seen.matches)[0])
    won, played = facts.record(best.seen.matches)
    other_won, other_played = facts.record(set(range(len(facts.playbook.matches))) - best.seen.matches)
    usual, total = max(facts.plans, key=lambda e: e.seen.count), sum(entry.seen.count for entry in facts.plans)
    if won >= FEWEST and won * other_played > other_won * played:
        entry, words = best, f"They won {won} of {played} matches with it, and {other_won} of the other {other_played}"
    elif usual.seen.count >= FEWEST and surely(usual.seen.count, total) > 1 / len(facts.plans):
        entry, words = usual, f"It was their plan {usual.seen.count} times in {total}"
    else:
        return
    action, words = f"Prepare first for \u201c{entry.name}\u201d", f"{words}. Its way: {entry.plan.description}."
    yield Countermeasure(action, words, cited(facts.game, entry.seen.moments, CITED))


def _stop(facts: Evidence) -> Iterator[Countermeasure]:
    if not (scoring := facts.scoring):
        return
    whole = f"their {counted(len(scoring.attacks), 'attack')} that {_led_to(facts, scoring.outcome)}"
    (giver, receiver), linked = next(iter(scoring.links.items()), ((0, 0), []))
    if len(linked) >= FEWEST:
        words = f"It was the last pass in {len(linked)} of {whole}."
        yield _measure(facts, f"Cut the pass from #{giver} to #{receiver}", words, _moments(linked))
    else:
        yield from _commonest_place(facts, scoring, "Stop them", whole)


def _attack(facts: Evidence) -> Iterator[Countermeasure]:
    if not (conceding := facts.conceding):
        return
    whole = f"the {counted(len(conceding.attacks), 'attack')} on them that {_led_to(facts, conceding.outcome)}"
    place, sudden = next(iter(conceding.sudden.items()), ("", []))
    if facts.display.object and len(sudden) >= max([FEWEST, *(len(own) + 1 for own in conceding.sources.values())]):
        words = f"{len(sudden)} of {whole} began there, in open play, and never left."
        yield _measure(facts, f"Go for the loose {facts.display.object} {place}", words, _moments(sudden))
    else:
        yield from _commonest_place(facts, conceding, "Attack them", whole)


def _commonest_place(facts: Evidence, found: Successes, verb: str, whole: str) -> Iterator[Countermeasure]:
    """An object is nearly always finished in one place, so there it is the approach that tells."""
    places, what = (found.sources, "approach began") if facts.display.object else (found.finishes, "finish came")
    area, attacks = next(iter(places.items()), ("", []))
    if len(attacks) >= FEWEST:
        yield _measure(facts, f"{verb} {area}", f"The {what} there in {len(attacks)} of {whole}.", _moments(attacks))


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
            f"against {percent(elsewhere)} in other areas. #{agent} lost {count} of the {len(there.lost)}."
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
            yield Countermeasure(f"Learn to spot play {entry.play.id}", words, entry.seen.moments[:CITED])
