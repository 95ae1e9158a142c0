"""The match in a terminal: a small live picture, or plain lines where the output is a pipe or a file."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TextIO

from rich.console import Console, Group
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from ...drawing.svg import PALETTE
from ...models.frame import PRESENT, Frame, X, Y
from ...models.game import Game
from ...models.message import Message
from ...models.text import percent, printable
from ..streams.recording import Entry
from ..streams.sink import Sink
from .commentary import Commentary
from .remarks import Remark

REFRESH = 0.2
BACKLOG = 20_000
"""Frames that may wait for an output that has stalled. Beyond that the oldest are not shown."""
MARKS = {
    "open": ("called", "yellow"),
    "true": ("came true", "bold green"),
    "missed": ("missed", "magenta"),
    "undecided": ("undecided", "dim"),
}
STATES = {"live": "green", "silent": "bold white on red"}
FIELD_ROWS = 13
OTHER_ROWS = 13
"""The screen must have this many more rows for the field to be shown."""


class Terminal(Sink):
    """All writing happens in a thread of its own, so a stalled terminal holds nothing up."""

    def __init__(self, game: Game, file: TextIO | None = None) -> None:
        self._game = game
        self._file = file or sys.stdout
        self._waiting: deque[Entry] = deque(maxlen=BACKLOG)
        self._story = Commentary(self._game)
        self._frame: Frame | None = None
        self._closing = threading.Event()
        self._writer = threading.Thread(target=self._write, name="playtell terminal", daemon=True)
        self._writer.start()

    def send(self, frame: Frame | None, messages: Sequence[Message]) -> None:
        self._waiting.append((frame, messages))

    def close(self) -> None:
        self._closing.set()
        self._writer.join(5)

    def _write(self) -> None:
        with suppress(BrokenPipeError):
            if not self._file.isatty():
                while self._more():
                    print("".join(f"{line}\n" for line in self._catch_up()), end="", file=self._file, flush=True)
                return
            with Live(console=Console(file=self._file), auto_refresh=False) as live:
                while self._more():
                    self._catch_up()
                    live.update(self._screen(live.console.width, live.console.height), refresh=True)

    def _more(self) -> bool:
        return not self._closing.wait(REFRESH) or bool(self._waiting)

    def _catch_up(self) -> list[str]:
        lines = []
        for _ in range(len(self._waiting)):
            frame, messages = self._waiting.popleft()
            if self._story.is_over(frame, messages):
                self._story = Commentary(self._game)
            self._frame = frame or self._frame
            state = self._story.state
            lines += [self._remark(remark).plain for remark in self._story.add(frame, messages)]
            if self._story.state != state:
                lines.append(f"{self._headline().plain}  Calls: {self._story.tally}")
        return lines

    def _screen(self, width: int, height: int) -> Group:
        story = self._story
        top: list[Text | Panel] = [self._headline()]
        room = height - 7
        if self._frame and height >= FIELD_ROWS + OTHER_ROWS:
            top.append(Panel(self._field(self._frame, width - 4), expand=False, border_style="dim"))
            room -= FIELD_ROWS + 2
        remarks = [self._remark(remark) for remark in list(story.remarks)[-max(1, min(8, room)) :]]
        return Group(*top, self._outlook(0), self._outlook(1), _line((f"Calls: {story.tally}", "bold")), *remarks)

    def _headline(self) -> Text:
        story = self._story
        score = f"{story.score[0]}-{story.score[1]}" if story.display.point or any(story.score) else "v"
        note = story.result or story.standing.stage or (story.display.point and f"{story.display.point}s")
        return _line(
            (f"{story.time:>5}  ", "dim"),
            (story.teams[0], PALETTE[0]),
            (f" {score} ", "bold"),
            (story.teams[1], PALETTE[1]),
            (f"  {note}  " if note else "  ", ""),
            (f"[{story.state}]", STATES.get(story.state, "dim")),
        )

    def _field(self, frame: Frame, width: int) -> Text:
        left, top, right, bottom = self._story.scenery.bounds
        columns = max(4, min(width, round(2.2 * FIELD_ROWS * (right - left) / (bottom - top))))
        cells = [[(" ", "")] * columns for _ in range(FIELD_ROWS)]
        sides = enumerate(frame.agents.tolist())
        marks = [(agent, "ox"[side], PALETTE[side]) for side, agents in sides for agent in agents if agent[PRESENT]]
        for thing, mark, style in [*marks, *((thing, "@", "bold") for thing in frame.objects)]:
            row = min(FIELD_ROWS - 1, max(0, int((thing[Y] - top) / (bottom - top) * FIELD_ROWS)))
            cells[row][min(columns - 1, max(0, int((thing[X] - left) / (right - left) * columns)))] = mark, style
        return Text("\n").join(Text.assemble(*row) for row in cells)

    def _outlook(self, side: int) -> Text:
        latest, notes = self._story.latest, []
        forecast = latest.get(("forecast", side), {})
        if forecast.get("time") == self._story.time:
            if forecast.get("danger") is not None:
                notes.append(f"danger {percent(forecast['danger'])}")
            notes += self._likeliest("next: {}", forecast.get("actions"), self._game.word)
            notes += self._likeliest("to #{}", forecast.get("receivers"))
        notes += self._likeliest("plan: {}", self._story.plans[side], self._game.word)
        notes += self._likeliest("seems {}", latest.get(("identity", side), {}).get("candidates"))
        return _line((f"{'ox'[side]} {self._story.teams[side]}  ", PALETTE[side]), (" | ".join(notes), ""))

    @staticmethod
    def _likeliest(form: str, probabilities: dict[str, float] | None, word: Callable[[str], str] = str) -> list[str]:
        if not probabilities:
            return []
        name = max(probabilities, key=probabilities.__getitem__)
        return [f"{form.format(word(name))} {percent(probabilities[name])}"]

    def _remark(self, remark: Remark) -> Text:
        label, style = MARKS.get(remark.verdict, (remark.kind, "dim"))
        words = remark.text
        if remark.verdict == "open":
            words += f" [{percent(remark.probability)}]" + (f" Rule: {remark.rule}" if remark.rule else "")
        elif remark.ending:
            words += f" Then: {remark.ending}"
        team = ("", "") if remark.side is None else (f"{self._story.teams[remark.side]}: ", PALETTE[remark.side])
        return _line((f"{remark.time:>5}  ", "dim"), (f"{label:<10}", style), team, (words, ""))


def _line(*pieces: tuple[str, str]) -> Text:
    """One row of the screen, from words and their styles. The words are never read as markup."""
    safe = [(printable(words.replace("\n", " ")), style) for words, style in pieces]
    return Text.assemble(*safe, no_wrap=True, overflow="ellipsis")
