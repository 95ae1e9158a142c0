"""The messages that still hold, for someone who joins late."""

from ...models.message import Message


class State:
    """Keeps the latest message of each type and side, and every message of the plays under way."""

    def __init__(self) -> None:
        self._latest: dict[tuple[object, ...], Message] = {}
        self._match = None

    def add(self, message: Message) -> None:
        kind = message["type"]
        if message["match"] != self._match:
            self._match, self._latest = message["match"], {}
        if kind != "play":
            self._latest[kind, message.get("side")] = message
        elif message["state"] in ("announced", "advanced"):
            self._latest[message["state"], message["run"]] = message
        else:
            self._latest.pop(("announced", message["run"]), None)
            self._latest.pop(("advanced", message["run"]), None)

    def messages(self) -> list[Message]:
        """Oldest first, without forecasts that no longer stand. Safe to call from another thread."""
        held = sorted(self._latest.copy().values(), key=lambda message: message["frame"])
        live = all(message["state"] == "live" for message in held if message["type"] == "status")
        return [m for m in held if m["type"] != "forecast" or (live and m["frame"] == held[-1]["frame"])]
