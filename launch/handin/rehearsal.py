"""Run by a new folder's own Python, so that all that a coach loads is compiled there.

Its arguments are the folder's playbooks.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path

from ...models.runtime.registry import load_game
from ..shell.options import load_playbooks
from ..wiring.factory import RecognizerFactory

MATCH = Path(__file__).parents[1] / "demo" / "match.rcg.xz"
LOADED_BY_A_COACH = (
    "launch.__main__",
    "launch.cli",
    "launch.commands.team.coach",
    "launch.commands.team.relay",
    "launch.wiring.coaching_worker",
    "live.streams.publisher",
)


def main() -> None:
    for name in LOADED_BY_A_COACH:
        import_module(f"playtell.{name}")
    game = load_game("soccer")
    playbooks = load_playbooks([Path(path) for path in sys.argv[1:]])
    frames = list(game.read(MATCH).frames())
    # Some kernels serve only a team that has a playbook, and some only a stranger.
    for factory in (
        RecognizerFactory(game, load_playbooks([MATCH.parent]), sides="l"),
        RecognizerFactory(game, playbooks, sides="r", anonymous=True),
    ):
        recognizer = factory.recognizer()
        for frame in frames:
            recognizer.update(frame)
        recognizer.close()
    for module in list(sys.modules.values()):
        if (source := vars(module).get("__file__") or "").endswith(".py") and Path(source).is_file():
            # Bytecode that goes by the files' times would not outlive a plain copy of the folder.
            py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)


if __name__ == "__main__":
    main()
