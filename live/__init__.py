"""Recognition during a match."""

lazy from .feed import Feed
lazy from .rcssserver.monitor import Monitor
lazy from .recognizer import Recognizer
lazy from .session import Session
lazy from .streams.publisher import Publisher
lazy from .streams.recording import Recorder, Recording
lazy from .subscriber import Subscriber

__all__ = ["Feed", "Monitor", "Publisher", "Recognizer", "Recorder", "Recording", "Session", "Subscriber"]
