"""The scouting report: what its clips add to training, how long the page takes, and how large it is.

python -m benchmarks.pages.report LOGS TEAM, or with no arguments on the demo's match.
"""

import gzip
import sys
import time
from dataclasses import replace
from pathlib import Path

from playtell.models.text import counted
from playtell.offline.corpus.finding import game_of
from playtell.offline.report import render
from playtell.offline.scouting.dossier import SECTION
from playtell.offline.scouting.topic import ScoutingTopic
from playtell.offline.training.study import study
from playtell.offline.training.trainer import TOPICS, train
from tests.support.data import MATCH


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


def main(logs: Path = MATCH, team: str = "HELIOS2015") -> None:
    game = game_of([logs])
    plain = [topic for topic in TOPICS if topic.key != SECTION]

    def learn(topics):
        return train(game, study(game, [logs], [team], topics, jobs=1, cache=False), topics)

    learn(plain)  # Loads the kernels.
    _, without = timed(lambda: learn(plain))
    playbook, with_clips = timed(lambda: learn([*plain, ScoutingTopic()]))
    page, rendering = timed(lambda: render(game, playbook).encode())
    bare = replace(playbook, sections={key: value for key, value in playbook.sections.items() if key != SECTION})
    matches = counted(len(playbook.matches), "match", "matches")
    print(f"Training on {matches}: {with_clips:.2f} CPU seconds with clips, {without:.2f} without")
    print(f"The playbook: {len(playbook.to_bytes()) / 1e6:.2f} MB with clips, {len(bare.to_bytes()) / 1e6:.2f} without")
    print(
        f"The report, with {len(playbook.sections[SECTION]['clips'])} clips: {rendering:.2f} s, "
        f"{len(page) / 1e6:.2f} MB, or {len(gzip.compress(page)) / 1e6:.2f} zipped"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2]) if sys.argv[1:] else main()
