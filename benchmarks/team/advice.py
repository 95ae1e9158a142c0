"""Set-play advice on logs: each side is coached in turn within the server's budget, and the advice is audited.

The general model forecasts, so give it logs that the model has not learned from.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.common import match_logs
from playtell.games.soccer import Soccer
from playtell.live.rcssserver.advice import Advice
from playtell.live.rcssserver.hearing.match_state import MatchState, Snapshot
from playtell.live.rcssserver.speaking.advisor import Advisor
from playtell.live.rcssserver.speaking.clang import Dialect
from playtell.live.rcssserver.speaking.speaker import Speaker
from playtell.live.recognizer import Recognizer
from playtell.live.stages.forecast import ForecastStage
from playtell.live.streams.recording import Entry
from playtell.offline.audit import Audit, audit

NOTICES = 6
"""Messages set aside for the tactic and the opponents' types."""


def forecast(log: Path) -> list[Entry]:
    recognizer = Recognizer(Soccer(), stages=[ForecastStage])
    return [(frame, recognizer.update(frame)) for frame in Soccer().read(log).frames()]


def coached(entries: Sequence[Entry], side: int) -> Iterator[Entry]:
    situation, advisor = MatchState(), Advisor(side)
    situation.listeners[1] = range(7, 9)
    speaker = Speaker(situation, Dialect.OFF, freeform_share=1.0)
    speaker.budget.ours = NOTICES
    for frame, messages in entries:
        situation.spell += frame.mode != situation.mode
        situation.time, situation.mode = frame.time, frame.mode
        snapshot = Snapshot(b"", 0, frame.time, 0, frame.mode, situation.spell, frame.score, "", side, True)
        offer = advisor.update(snapshot, frame, messages)
        if wires := speaker.compose(Advice(**offer["advice"]), offer["worth"]) if offer else []:
            advisor.said(offer, frame.time)
        yield frame, [{"type": "advice", "time": frame.time, "wire": wire} for wire in wires]


def main() -> None:
    audits = []
    for entries in map(forecast, match_logs()):
        audits += [audit(Soccer(), coached(entries, side), side) for side in (0, 1)]
    print(sum(audits, Audit()).report())
    print(f"Most freeform messages in a match: {NOTICES + max(each.freeform for each in audits)}")


if __name__ == "__main__":
    main()
