"""`playtell train`."""

from pathlib import Path
from typing import Annotated

import typer

from ....offline.training.choices import Examples, Misses
from ...shell import log_options, options
from ...shell.console import progress_bars, say, warn


def train(
    logs: log_options.Logs,
    teams: log_options.Teams,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The playbook to write.")],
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

    Without --level, cross-validation chooses one.
    """
    from ....models.playbook import FORMAT

    FORMAT.check_destination(output)

    from ....models.learned.play import HIGHEST_LEVEL
    from ....offline.corpus.finding import game_of
    from ....offline.description import summary
    from ....offline.masda.mining import Selection
    from ....offline.masda.topic import PlaysTopic
    from ....offline.training import trainer
    from ....offline.training.study import study

    game = game_of(logs)
    log_options.check_outcome(game, outcome)
    taxonomies = game.taxonomies.replaced(taxonomy_file) if taxonomy_file else None
    with progress_bars() as progress:
        lessons = study(
            game,
            logs,
            teams,
            trainer.TOPICS,
            progress=progress,
            warn=warn,
            jobs=jobs,
            scheduler=scheduler,
            cache=cache,
        )
        topics = trainer.topics_with(PlaysTopic(level, Selection(outcome=outcome), examples, misses))
        playbook = trainer.train(game, lessons, topics, teams=teams, taxonomies=taxonomies, progress=progress)
    playbook.save(output)
    if not playbook.plays:
        warn("no play was seen often enough to tell it from chance: give more matches, or a higher --level")
    if playbook.level > HIGHEST_LEVEL:
        warn(f"plays above level {HIGHEST_LEVEL:g} are too vague to be announced: only the routines will be")
    say("\n".join([*summary(playbook), f"Wrote {output}"]))
