"""`playtell train`."""

from pathlib import Path
from typing import Annotated

import typer

from ....models.errors import InputError
from ....offline.choices import Examples, Misses
from ...shell import log_options, options
from ...shell.console import progress_bars, say, warn
lazy from ....models.learned.play import HIGHEST_LEVEL
lazy from ....models.learned.tactic import SparredTactic
lazy from ....models.playbook import FORMAT, Playbook
lazy from ....offline.corpus.finding import game_of
lazy from ....offline.description import summary
lazy from ....offline.masda.mining import Selection
lazy from ....offline.masda.topic import PlaysTopic
lazy from ....offline.training import trainer
lazy from ....offline.training.labels import read_labels
lazy from ....offline.training.plans.listing import cautions, listing


def train(
    logs: log_options.Logs,
    teams: log_options.Teams,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The playbook to write.")],
    labels: log_options.Labels = None,
    level: log_options.Level = None,
    outcome: log_options.Outcome = "",
    examples: log_options.ExampleChoice = Examples.CONNECTION,
    misses: log_options.MissChoice = Misses.BOTH,
    taxonomy_file: log_options.TaxonomyFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    cache: options.Cached = True,
) -> None:
    """Learn a team's playbook from the matches that it played in.

    Without --labels, its plans are discovered. Without --level, cross-validation chooses one.
    """
    FORMAT.check_destination(output)
    tactic = _sparred(output, teams)

    named = read_labels(labels) if labels else []
    game = game_of(logs, named)
    log_options.check_outcome(game, outcome)
    with progress_bars() as progress:
        playbook = trainer.learn(
            logs,
            teams,
            named,
            game=game,
            topics=trainer.topics_with(PlaysTopic(level, Selection(outcome=outcome), examples, misses)),
            taxonomies=game.taxonomies.replaced(taxonomy_file) if taxonomy_file else None,
            progress=progress,
            warn=warn,
            jobs=jobs,
            scheduler=scheduler,
            cache=cache,
        )
    playbook.tactic = tactic
    playbook.save(output)
    for caution in cautions(playbook):
        warn(caution)
    if not playbook.plays:
        warn("no play was seen often enough to tell it from chance: give more matches, or a higher --level")
    if playbook.level > HIGHEST_LEVEL:
        warn(f"plays above level {HIGHEST_LEVEL:g} are too vague for a call to cite")
    kept = ["Kept the tactic found by sparring"] if tactic else []
    say("\n".join([*summary(playbook), *listing(playbook), *kept, f"Wrote {output}"]))


def _sparred(output: Path, teams: list[str]) -> SparredTactic | None:
    """The tactic in the playbook that is about to be replaced. Logs cannot give it back."""
    try:
        old = Playbook.load(output)
    except InputError:
        return None
    if old.tactic and not set(old.teams).intersection(teams):
        raise InputError(output, f"holds the tactic that sparring found against {old.team}: write to another file")
    return old.tactic
