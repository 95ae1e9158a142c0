"""The words of the online coach's protocol. Like all that runs beside the coach's socket, it is light to import."""

import re
import zlib

COACH_PORT = 6002
MAX_DATAGRAM = 8192
PLAYERS = 11

SNAPSHOT = b"(see_global "
RULES = (b"(server_param ", b"(player_param ")
THINK = b"(think)"
DONE = b"(done)"
EYE_ON = b"(eye on)"
BYE = b"(bye)"

CLOCK_STOPPED = frozenset(
    {"before_kick_off", "goal", "offside", "foul_charge", "foul_push", "back_pass"}
    | {"free_kick_fault", "catch_fault", "illegal_defense"}
)
"""Play modes, without their side, in which the clock stands and a restart is still to come."""
RESTARTS = frozenset({"kick_off", "kick_in", "free_kick", "indirect_free_kick", "corner_kick", "goal_kick"})
MODES = (
    CLOCK_STOPPED
    | RESTARTS
    | {"play_on", "time_over", "drop_ball", "first_half_over", "pause", "human_judge"}
    | {"foul_multiple_attack", "foul_ballout", "penalty_kick", "penalty_setup", "penalty_ready", "penalty_taken"}
    | {"penalty_miss", "penalty_score"}
)

_COMMAND = re.compile(rb"\s*\(\s*(\w+)[\s(]*([^\s()]*)")


def without_side(mode: str) -> str:
    return mode[:-2] if mode.endswith(("_l", "_r")) else mode


def command(text: bytes) -> tuple[bytes, bytes]:
    """A command's name and its first word, such as `say` and `freeform`, as freely spaced as the server allows."""
    found = _COMMAND.match(text)
    return (found[1], found[2]) if found else (b"", b"")


def text_of(datagram: bytes) -> bytes:
    """A datagram's message, decompressed and without its NUL. Empty if it is broken."""
    if datagram.startswith(b"x"):
        try:
            datagram = zlib.decompressobj().decompress(datagram, 4 * MAX_DATAGRAM)
        except zlib.error:
            return b""
    return datagram.rstrip(b"\0\n ")


def datagram_of(text: bytes, compressed: bool = False) -> bytes:
    if not compressed:
        return text + b"\0"
    stream = zlib.compressobj()
    return stream.compress(text + b"\0") + stream.flush(zlib.Z_SYNC_FLUSH)
