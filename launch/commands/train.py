"""`playtell train`."""

from pathlib import Path
from typing import Annotated

import typer

from ...offline.choices import Examples, Misses
from .. import learning, options
from ..console import progress_bars, say, warn


def train(
    logs: learning.Logs,
    teams: learning.Teams,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The playbook to write.")],
    level: learning.Level = None,
    outcome: learning.Outcome = "",
    examples: learning.ExampleChoice = Examples.CONNECTION,
    misses: learning.MissChoice = Misses.BOTH,
    taxonomy_file: learning.TaxonomyFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    cache: options.Cached = True,
) -> None:
    """Learn a team's playbook from the matches that it played in.

    Without --level, cross-validation chooses one.
    """
    from ...models.playbook import ARCHIVE

    ARCHIVE.check_destination(output)

    from ...models.macroaction import HIGHEST_LEVEL
    from ...offline import training
    from ...offline.corpus import game_of
    from ...offline.description import summary
    from ...offline.masda.mining import Selection
    from ...offline.masda.topic import PlaysTopic
    from ...offline.study import study

    game = game_of(logs)
    learning.check_outcome(game, outcome)
    taxonomies = game.taxonomies.replaced(taxonomy_file) if taxonomy_file else None
    with progress_bars() as progress:
        lessons = study(
            game,
            logs,
            teams,
            training.TOPICS,
            progress=progress,
            warn=warn,
            jobs=jobs,
            scheduler=scheduler,
            cache=cache,
        )
        topics = training.topics_with(PlaysTopic(level, Selection(outcome=outcome), examples, misses))
        playbook = training.train(game, lessons, topics, teams=teams, taxonomies=taxonomies, progress=progress)
    playbook.save(output)
    if not playbook.plays:
        warn("no play was seen often enough to tell it from chance: give more matches, or a higher --level")
    if playbook.level > HIGHEST_LEVEL:
        warn(f"plays above level {HIGHEST_LEVEL:g} are too vague to be announced: only the routines will be")
    say("\n".join([*summary(playbook), f"Wrote {output}"]))
