from .feed import Feed as Feed
from .rcssserver.monitor import Monitor as Monitor
from .recognizer import Recognizer as Recognizer
from .session import Session as Session
from .streams.publisher import Publisher as Publisher
from .streams.recording import Recorder as Recorder
from .streams.recording import Recording as Recording
from .subscriber import Subscriber as Subscriber
