"""Plays in words, and in the symbols of the paper's Figures 7 and 9."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from ..models.game import Game
from ..models.learned.play import Play, Step
from ..models.learned.rule import PARTIES, Rule
from ..models.playbook import Playbook
from ..models.text import counted


def title(game: Game, play: Play) -> str:
    steps = (
        f"{game.describe_step(step.usual_action, step.origin, step.destination)} by the {game.word(step.usual_role)}"
        for step in play.steps
    )
    words = (f"{game.word(play.setting)}: " if play.setting else "") + ", then ".join(steps)
    return words[0].upper() + words[1:]


def titles(game: Game, playbook: Playbook) -> dict[str, str]:
    """Each play's title by its id. Those that would read alike also say how they end, where they go, or their id."""
    names = {play.id: title(game, play) for play in playbook.plays}
    for detail in (partial(_ending, game), partial(_course, game), lambda play: f" ({play.id})"):
        longer = {play.id: names[play.id] + detail(play) for play in playbook.plays}
        uses, longer_uses = Counter(names.values()), Counter(longer.values())
        names |= {key: name for key, name in longer.items() if longer_uses[name] < uses[names[key]]}
    return names


def _ending(game: Game, play: Play) -> str:
    return f" ({game.word(play.steps[-1].usual_action)})"


def _course(game: Game, play: Play) -> str:
    start, end = play.steps[0].origin, play.steps[-1].destination
    return f", from {game.describe_place(start)} to {game.describe_place(end)}"


def rule_in_words(game: Game, rule: Rule) -> str:
    return rule.in_words(game.describe_fact)


def rule_record(rule: Rule) -> str:
    """How often a rule held. It is empty for one that was never counted."""
    otherwise = "under 1%" if 0 < rule.otherwise < 0.005 else f"{rule.otherwise:.0%}"
    return f"held in {rule.held} of {rule.runs} runs, and before {otherwise} of their other actions" * bool(rule.runs)


def figure_7(play: Play) -> list[str]:
    """A column for each step, and one for where the last step ends."""
    last = play.steps[-1]
    nodes = [(step.role, step.action, step.origin) for step in play.steps]
    columns = [("ROLE", "ACTION", "POSITION", "ABSTRACTION")] + [
        (PARTIES["own"] + role, action, f"(x: {x:.2f}, y: {y:.2f})", f"abs:{play.level:g}")
        for role, action, (x, y) in [*nodes, (last.role, f"{last.action} (end)", last.destination)]
    ]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]


def figure_9(step: Step, rule: Rule) -> str:
    return f"IF {rule} THEN {PARTIES['own']}{step.role}:{step.action}  (confidence {rule.confidence:.2f})"


def summary(playbook: Playbook) -> list[str]:
    set_plays = sum(bool(play.setting) for play in playbook.plays)
    matches = counted(len(playbook.matches), "match", "matches")
    only = f"; only those that led to a {playbook.outcome} or better" if playbook.outcome else ""
    plays = f"{counted(len(playbook.plays), 'play')} ({counted(set_plays, 'set play')})"
    return [f"{playbook.team}: {plays} from {matches}, at level {playbook.level:g}{only}"]


def describe(game: Game, play: Play, rules: int | None, name: str = "") -> Iterator[str]:
    """One play as lines of text, with up to so many rules a step. `name` takes the place of its `title`."""
    ends = [(name, sum(occurrence.outcome == name for occurrence in play.occurrences)) for name in game.outcomes]
    matches = len({occurrence.match for occurrence in play.occurrences})
    yield f"{play.id}  {name or title(game, play)}"
    yield ", ".join(
        [f"  seen {counted(play.strong, 'time')} in {counted(matches, 'match', 'matches')}"]
        + [counted(count, game.word(name)) for name, count in ends if count]
    )
    yield f"  weak connection {play.weak}; paths that reached each step: {', '.join(map(str, play.begun))}"
    yield from (f"  {row}" for row in figure_7(play))
    for number, step in enumerate(play.steps, 1):
        for rule in step.rules[:rules]:
            yield f"  {number}. {figure_9(step, rule)}"
            yield f"     when {rule_in_words(game, rule)}" + (f" ({rule_record(rule)})" if rule.runs else "")


def playbook_data(game: Game, playbook: Playbook, plays: Sequence[Play]) -> dict[str, Any]:
    """A playbook with some of its plays as plain data, for JSON."""
    names = titles(game, playbook)
    return {
        "game": playbook.game,
        "teams": playbook.teams,
        "level": playbook.level,
        "outcome": playbook.outcome,
        "weights": playbook.weights,
        "matches": [{**vars(record), "actions": len(record.actions)} for record in playbook.matches],
        "validation": playbook.sections.get("validation"),
        "plays": [_play_data(game, play, names.get(play.id) or title(game, play)) for play in plays],
    }


def _play_data(game: Game, play: Play, name: str) -> dict[str, Any]:
    data = {"id": play.id, "title": name, "strong": play.strong, **asdict(play)}
    data["occurrences"] = [occurrence._asdict() for occurrence in play.occurrences]
    for step, entry in zip(play.steps, data["steps"], strict=True):
        entry["rules"] = [
            {
                **asdict(rule),
                "conditions": [fact._asdict() for fact in rule.conditions],
                "symbols": str(rule),
                "text": rule_in_words(game, rule),
            }
            for rule in step.rules
        ]
    return data
