"""A stand-in for rcssserver's monitor port, over real UDP."""

import socket
import threading
import time

from tests.support.data import capture


def captured_datagrams(folder):
    return [record["data"] for record in capture(folder / "monitor.jsonl.xz") if record["dir"] == "in"]


class MonitorServer:
    """Answers each `dispinit` with the next list of datagrams, from a new port as the real server does."""

    def __init__(self, *sessions, gap=0.001, ready=lambda: True):
        self._door = self._socket()
        self.port = self._door.getsockname()[1]
        self.greetings = []
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._serve, args=(sessions, gap, ready), daemon=True)
        self._thread.start()

    @staticmethod
    def _socket():
        udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        udp.bind(("127.0.0.1", 0))
        udp.settimeout(0.05)
        return udp

    def _serve(self, sessions, gap, ready):
        sessions = list(sessions)
        while sessions and not self._closed.is_set():
            try:
                greeting, monitor = self._door.recvfrom(8192)
            except TimeoutError:
                continue
            if ready():
                self.greetings.append(greeting)
                with self._socket() as session:
                    for datagram in sessions.pop(0):
                        session.sendto(datagram, monitor)
                        time.sleep(gap)

    def close(self):
        self._closed.set()
        self._thread.join()
        self._door.close()
