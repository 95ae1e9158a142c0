"""The labels that `tanks record` keeps beside its battles, for `train --labels`."""

import csv
import io
from pathlib import Path

from ...games.tanks.layout import COLOURS, RED
from ...games.tanks.simulator.scenario import Scenario
from ...models.errors import InputError
from ...models.io.storage import check_output, write_atomically

NAME = "labels.csv"
COLUMNS = ["log", "team", "plan"]
FORMULA_STARTS = ("=", "+", "-", "@")


class LabelSheet:
    """The labels.csv of `folder`. Rows about other battles, and columns that a user has added, are kept."""

    def __init__(self, folder: Path) -> None:
        self._path = path = folder / NAME
        check_output(path, "a table of labels", lambda head: True)
        try:
            rows = list(csv.reader(io.StringIO(path.read_text("utf-8-sig")))) if path.exists() else []
        except (UnicodeDecodeError, csv.Error) as error:
            raise InputError(path, "is not CSV in UTF-8, so it was left alone: record into another folder") from error
        self._header, *self._rows = rows or [COLUMNS]
        if self._header[: len(COLUMNS)] != COLUMNS:
            raise InputError(path, "does not begin `log,team,plan`, so it was left alone: record into another folder")

    def label(self, log: str, scenario: Scenario, fallback: str) -> None:
        """Say that each side with a script followed the scenario's plan, or `fallback` if it names none."""
        sides = sorted({COLOURS.index(squad.side) for squad in scenario.squads if squad.steps} or {RED})
        rows = [[log, scenario.teams[side], scenario.plan or fallback] for side in sides]
        for cell in (cell for row in rows for cell in row if cell.lstrip().startswith(FORMULA_STARTS)):
            raise InputError(self._path, f"cannot hold {cell!r}, which a spreadsheet would run: choose another name")
        self._rows = [row for row in self._rows if row[:1] != [log]] + rows
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([self._header, *self._rows])
        write_atomically(self._path, text.getvalue().encode())
