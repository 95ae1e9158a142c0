"""ZeroMQ conventions: default addresses, limits, and messages as two parts, the type and the msgpack."""

import socket as unix
from pathlib import Path

import msgspec
import zmq

from ..errors import PlaytellError
from ..message import FRAMES_ADDRESS, ORDERS_ADDRESS, PUBLISH_ADDRESS, Message
from . import codec

MESSAGES = PUBLISH_ADDRESS
FRAMES = FRAMES_ADDRESS
ORDERS = ORDERS_ADDRESS
MAX_MESSAGE = 8 << 20
"""The most bytes in a message. A socket that listens disconnects a peer that sends more; any other skips it."""
QUEUE = 10_000
"""How many messages wait for one peer before the newest are dropped."""
LINGER_MS = 1000
IPC = "ipc://"


def state_address(address: str) -> str:
    """Where the publisher at `address` answers requests for the current state."""
    head, _, port = address.rpartition(":")
    return f"{head}:{int(port) + 1}" if address.startswith("tcp://") and port.isdigit() else f"{address}.state"


def open_socket(context: zmq.Context, kind: int, address: str, *, bind: bool) -> zmq.Socket:
    if bind and address.startswith(IPC):
        _check_vacant(address)
    socket = context.socket(kind)
    socket.linger = LINGER_MS if kind in (zmq.PUB, zmq.XPUB, zmq.PUSH) else 0
    # A socket that connects would never connect again after refusing a message, so `receive` checks those.
    socket.maxmsgsize = MAX_MESSAGE if bind else -1
    socket.hwm = QUEUE
    try:
        (socket.bind if bind else socket.connect)(address)
    except zmq.ZMQError as error:
        socket.close(0)
        cause = "it is not an address like tcp://127.0.0.1:7400"
        if error.errno not in (zmq.EINVAL, zmq.EPROTONOSUPPORT):
            cause = zmq.strerror(error.errno or 0)
        raise PlaytellError(f"cannot {'listen on' if bind else 'connect to'} {address}: {cause}") from error
    return socket


def _check_vacant(address: str) -> None:
    """ZeroMQ would remove whatever is at the path: another program's socket, or a file."""
    path = Path(address.removeprefix(IPC))
    if path.is_socket():
        with unix.socket(unix.AF_UNIX) as probe:
            if probe.connect_ex(str(path)) == 0:
                raise PlaytellError(f"cannot listen on {address}: Address already in use")
    elif path.exists():
        raise PlaytellError(f"cannot listen on {address}: a file is there, and was left alone")


def send(socket: zmq.Socket, message: Message) -> None:
    socket.send(message["type"].encode(), zmq.SNDMORE)
    socket.send(codec.pack(message))


def decode(raw: bytes) -> Message:
    """Raises ValueError unless the bytes are a map with a `type`, as msgpack or as JSON."""
    message = msgspec.json.decode(raw) if raw.startswith(b"{") else codec.unpack(raw)
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise ValueError("not a map with a `type`")
    return message


def receive(socket: zmq.Socket) -> Message:
    """The next message, with or without its topic part. Raises ValueError for anything else."""
    raw = socket.recv_multipart()[-1]
    if len(raw) > MAX_MESSAGE:
        raise ValueError(f"it is larger than {MAX_MESSAGE >> 20} MiB")
    return decode(raw)
