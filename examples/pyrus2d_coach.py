"""Pyrus2D's sample coach with playtell. Copy it into Pyrus2D's folder, and run it there with any playbooks."""

import sys

import team_config
from base.sample_coach import SampleCoach

from playtell.launch.coaching import assistant
from playtell.live.rcssserver.pyrus2d import attach_coach
from playtell.models.message import Message


def on_message(message: Message) -> None:
    if message["type"] in ("play", "strategy", "advice"):
        print(message["time"], message["type"], message["text"], flush=True)


coach = SampleCoach()
attach_coach(coach, assistant(team_config.TEAM_NAME, sys.argv[1:], on_message=on_message))
if coach.handle_start():
    coach.run()
