"""The shared vocabulary, and what is learned."""

lazy from .action import Action, Detector, Scene
lazy from .errors import InputError, PlaytellError
lazy from .frame import Event, Frame, Match
lazy from .game import Game
lazy from .grouping import Group, Grouping, Strategist
lazy from .playbook import Playbook
lazy from .runtime.registry import load_game
lazy from .scenery import Scenery, Shape
lazy from .sender import FrameSender
lazy from .taxonomy import Fact, Taxonomies

__all__ = [
    "Action",
    "Detector",
    "Event",
    "Fact",
    "Frame",
    "FrameSender",
    "Game",
    "Group",
    "Grouping",
    "InputError",
    "Match",
    "Playbook",
    "PlaytellError",
    "Scene",
    "Scenery",
    "Shape",
    "Strategist",
    "Taxonomies",
    "load_game",
]
