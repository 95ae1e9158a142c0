"""The optional `tracks.toml` beside the logs, which names places and sets what would be guessed."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ...models.errors import InputError
from ...models.io.compression import read_bytes

FILE_NAME = "tracks.toml"
MAX_PLACES = 200
STARTS = ("fixed", "changing", "mirrored")
COLUMNS = ("time", "team", "id", "x", "y")

_Positive = Annotated[float, msgspec.Meta(gt=0, lt=1e12)]
_Coordinate = Annotated[float, msgspec.Meta(gt=-1e12, lt=1e12)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    span: _Positive | None = None
    """How far it is across the field."""
    speed: _Positive | None = None
    """How far a unit on the march goes in one unit of the clock."""
    rate: _Positive | None = None
    """Units of the clock in a second."""
    noise: Annotated[float, msgspec.Meta(ge=0, lt=1e12)] | None = None
    """The standard error of a coordinate."""
    starts: str | None = None
    teams: Annotated[list[str], msgspec.Meta(max_length=2)] = []
    """The left side, then the right. Rows of any other team are passed over."""
    columns: dict[str, str] = {}
    """The table's own name for a column."""
    places: Annotated[dict[str, tuple[_Coordinate, _Coordinate]], msgspec.Meta(max_length=MAX_PLACES)] = {}

    def __post_init__(self) -> None:
        if self.starts not in (None, *STARTS):
            raise ValueError(f"`starts` is {self.starts!r}, but must be one of {', '.join(STARTS)}")
        if unknown := [column for column in self.columns if column not in COLUMNS]:
            raise ValueError(f"[columns] has `{unknown[0]}`, but the columns are {', '.join(COLUMNS)}")

    @classmethod
    def load(cls, path: str | Path) -> Settings:
        try:
            return msgspec.convert(tomllib.loads(read_bytes(path)[0].decode("utf-8-sig")), cls)
        except (ValueError, RecursionError) as error:
            hint = f"; it may set {', '.join(cls.__struct_fields__)}" * ("unknown field" in str(error))
            raise InputError(path, f"{error}{hint}") from error

    @classmethod
    def beside(cls, log: str) -> Settings:
        """Those in the log's folder, or beside the archive that it is in."""
        folder = next((folder for folder in Path(log).parents if folder.is_dir()), Path())
        return cls.load(folder / FILE_NAME) if (folder / FILE_NAME).is_file() else cls()

    @classmethod
    def of(cls, context: Mapping[str, Any]) -> Settings:
        """Those in a frame's or a playbook's context. Raises ValueError for bad ones."""
        return msgspec.convert(context.get("settings", {}), cls)

    def context(self) -> dict[str, Any]:
        settings = msgspec.to_builtins(self)
        return {"settings": settings} if settings else {}
