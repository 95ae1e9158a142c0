from .soccer import Soccer as Soccer
from .tanks import Tanks as Tanks
from .tracks import Tracks as Tracks
from .tracks.sender import TrackSender as TrackSender
