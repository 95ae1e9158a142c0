"""What `playtell coach` and `playtell relay` share: their options, and the assistant that is made of them."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Annotated, Any

import typer

from ....live.rcssserver.assistant import Assistant
from ....live.rcssserver.hearing.protocol import COACH_PORT
from ....live.rcssserver.speaking.clang import Dialect
from ....models.errors import PlaytellError
from ... import coaching
from ...shell import options

FreeformShare = Annotated[
    float, typer.Option(min=0, max=1, help="The part of the freeform budget that advice may use.")
]


@dataclass(frozen=True)
class Setup:
    """Each field is an option of both commands. From `clang` on they are the keywords of `coaching.assistant`."""

    playbook: options.Playbooks = None
    host: Annotated[str, typer.Option("--host", metavar="HOST", help="Where rcssserver runs.")] = options.LOOPBACK
    port: Annotated[int, typer.Option(min=1, max=65535, help="The server's port for online coaches.")] = COACH_PORT
    clang: Annotated[Dialect, typer.Option(help="The CLang to speak. librcsc players can parse `basic`.")] = (
        Dialect.BASIC
    )
    both_sides: Annotated[bool, typer.Option("--both-sides", help="Watch our own team as well as the opponent.")] = (
        False
    )
    anonymous: options.Anonymous = False
    model: options.Models = options.Model.BOTH
    threshold: options.Threshold = None
    publish: options.Publish = options.MESSAGES
    dashboard: options.Dashboard = False
    dashboard_host: options.DashboardHost = options.LOOPBACK
    dashboard_port: options.DashboardPort = options.DASHBOARD_PORT
    record: options.Record = None
    save_learned: options.SaveLearned = None

    @contextmanager
    def assistant(self, team: str, freeform_share: float) -> Iterator[Assistant]:
        """Recognition loads meanwhile. A match that it has missed altogether is an error."""
        keywords = {name: value for name, value in vars(self).items() if name not in ("playbook", "host", "port")}
        made = coaching.assistant(team, self.playbook or (), freeform_share=freeform_share, wait=False, **keywords)
        with made:
            yield made
        if made.situation.time > 0 and not made.supervisor.recognised:
            raise PlaytellError(f"nothing of the match was recognised: {made.supervisor.refusal or 'see above'}")


def with_setup(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the options in place of a command's first parameter, which is given them as one `Setup`."""

    @functools.wraps(command)
    def run(**values: Any) -> None:
        command(Setup(**{field.name: values.pop(field.name) for field in fields(Setup)}), **values)

    _, *own = inspect.signature(command).parameters.values()
    parameters = [*own, *inspect.signature(Setup).parameters.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
