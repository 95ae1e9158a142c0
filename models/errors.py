"""The errors that playtell raises on purpose. The command line prints each as one line."""


class PlaytellError(Exception):
    """Something that the user can put right."""


class InputError(PlaytellError):
    """A file or message that cannot be used. The text names it, then the cause."""

    def __init__(self, source: object, cause: str) -> None:
        super().__init__(source, cause)
        self.source = str(source)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"
