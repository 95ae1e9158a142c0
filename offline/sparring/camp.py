"""A sparring run: which match to play next, several at a time, and what they show."""

import shutil
import time
from collections.abc import Callable, Sequence

from ...models.errors import PlaytellError
from ...models.runtime.progress import Progress
from .candidates import traits
from .ledger import Ledger, Played
from .scoreline import VoidMatchError
from .search import Difference, Search
from .venue import Bout, Entrant, Venue

MOST_VOID = 4
"""So many void matches in a row, beyond those played side by side, are no accident."""
LEAST_VARIANCE = 1.0
"""Of a match's goal difference. Real ones have 2 to 10, so less in a few matches is luck."""
POLL_SECONDS = 0.1

Choice = Callable[[list[Entrant]], Entrant | None]
"""Given who is playing now, who should play next. None when no more matches are needed."""


class Camp:
    """Plays the matches that a search or a comparison still lacks.

    Parameters:
        venue: starts the matches.
        ledger: holds those already played.
        jobs: how many to play side by side.
        on_played: called with each match that counts.
        on_void: called with a sentence about each that does not.
        progress: told how far each stage is.
    """

    def __init__(
        self,
        venue: Venue,
        ledger: Ledger,
        jobs: int,
        on_played: Callable[[Played], object],
        on_void: Callable[[str], object],
        progress: Progress,
    ) -> None:
        self._venue, self._ledger, self._jobs = venue, ledger, jobs
        self._on_played, self._on_void, self._progress = on_played, on_void, progress

    def margins(self, entrant: Entrant, fresh: bool) -> list[int]:
        return [match.margin for match in self._played(entrant, fresh)]

    def search(self, entrants: Sequence[Entrant], matches: int) -> list[Entrant]:
        """Those that were tried, best first, once `matches` have been spent on them all."""
        search = Search([traits(entrant.tactic or "") for entrant in entrants])
        index = {entrant: number for number, entrant in enumerate(entrants)}

        def trials() -> list[tuple[int, float]]:
            return [(index[m.entrant], m.margin) for m in self._ledger.matches if not m.fresh and m.entrant in index]

        def choose(playing: list[Entrant]) -> Entrant | None:
            self._progress("Searching", min(len(trials()), matches), matches)
            if len(trials()) + len(playing) >= matches:
                return None
            return entrants[search.next(trials(), [index[entrant] for entrant in playing])]

        self._play(choose, fresh=False)
        return [entrants[number] for number in search.ranking(trials())]

    def measure(self, entrants: Sequence[Entrant], matches: int) -> None:
        """Play until each has `matches` fresh ones. They take turns, so that a change of load befalls all alike."""

        def choose(playing: list[Entrant]) -> Entrant | None:
            done = {entrant: min(len(self._played(entrant, True)), matches) for entrant in entrants}
            self._progress("Fresh matches", sum(done.values()), len(entrants) * matches)
            counts = {entrant: count + playing.count(entrant) for entrant, count in done.items()}
            behind = min(counts, key=counts.__getitem__)
            return behind if counts[behind] < matches else None

        self._play(choose, fresh=True)

    def gain(self, first: Entrant, second: Entrant) -> Difference:
        """The first's over the second, in their fresh matches."""
        return Difference.between(self.margins(first, True), self.margins(second, True), LEAST_VARIANCE)

    def _played(self, entrant: Entrant, fresh: bool) -> list[Played]:
        return [match for match in self._ledger.matches if (match.entrant, match.fresh) == (entrant, fresh)]

    def _play(self, choose: Choice, fresh: bool) -> None:
        playing: dict[Bout, Entrant] = {}
        void = 0
        try:
            while True:
                while len(playing) < self._jobs and (entrant := choose(list(playing.values()))):
                    sides = [match.side for match in self._played(entrant, fresh)]
                    sides += [bout.side for bout in playing if playing[bout] == entrant]
                    side = int(sides.count(0) > sides.count(1))
                    playing[self._venue.start(entrant, side, self._ledger.new_output())] = entrant
                if not playing:
                    return
                while not (bout := next(filter(Bout.is_over, playing), None)):
                    time.sleep(POLL_SECONDS)
                try:
                    self._on_played(self._ledger.enter(bout, playing.pop(bout), fresh))
                    void = 0
                except VoidMatchError as cause:
                    void += 1
                    if void >= MOST_VOID + self._jobs - 1:
                        raise PlaytellError(f"{void} matches in a row failed: {cause}. See {bout.folder}") from cause
                    self._on_void(f"A match does not count: {cause}. See {bout.folder}")
        finally:
            for bout in playing:
                bout.stop()
                shutil.rmtree(bout.folder, ignore_errors=True)
