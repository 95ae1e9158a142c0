"""The games that ship with playtell."""

lazy from .soccer import Soccer
lazy from .tanks import Tanks
lazy from .tracks import Tracks
lazy from .tracks.sender import TrackSender

__all__ = ["Soccer", "Tanks", "TrackSender", "Tracks"]
