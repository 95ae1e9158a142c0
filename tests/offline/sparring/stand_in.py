"""A stand-in for rcssserver, or with `team NAME STRENGTH [PORT]` for a team's start script.

The team's goals are its strength, plus the `goals` number of its tactic. Files in the folder $FAULTS make things go
wrong, once each unless they say `always`. What a team leaves running has that folder in its command line.
"""

import gzip
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path


def fault(name):
    path = Path(os.environ["FAULTS"], name)
    try:
        if path.read_text() != "always":
            path.unlink()
    except FileNotFoundError:
        return False
    return True


def team(name, strength, port="6000"):
    if fault(f"{name} fails to start"):
        sys.exit(3)
    # Like many real scripts, it leaves a process behind, and this one even leaves its group.
    subprocess.Popen(["/bin/sh", "-c", "sleep 300; :", os.environ["FAULTS"]], start_new_session=True)
    numbers = dict(word.split("=") for word in os.environ.get("PLAYTELL_TACTIC", "").split() if "=" in word)
    state = "0" if fault(f"{name} drops out") else "0x80002" if fault(f"{name} is sent off") else "0x1"
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        link.sendto(
            json.dumps([name, int(strength) + int(numbers.get("goals", 0)), state]).encode(), ("127.0.0.1", int(port))
        )


def server(arguments):
    options = dict(argument.removeprefix("server::").split("=") for argument in arguments)
    teams = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        link.bind(("127.0.0.1", int(options["port"])))
        while len(teams) < 2:
            message, sender = link.recvfrom(999)
            if message.startswith(b"("):
                link.sendto(b"(error unknown_command)", sender)
                continue
            teams.append(json.loads(message))
            print(*(f"A new (v18) player ({teams[-1][0]} {n}) connected." for n in range(1, 12)), sep="\n", flush=True)
    (left, left_goals, left_state), (right, right_goals, right_state) = teams
    with gzip.open("incomplete.rcg.gz", "wt") as log:
        print(f"ULG6\n(msg 0 1 {json.dumps([[name for _, name in socket.if_nameindex()], options])})", file=log)
        print(f"(team 1 {left} {right} {left_goals} {right_goals})", file=log)
        print(f"(show 1 ((b) 0 0 0 0) ((l 1) 0 {left_state} 0 0) ((r 7) 3 {right_state} 0 0))", file=log, flush=True)
        if fault("the server crashes"):
            os._exit(1)
        if fault("the server hangs"):
            Path(os.environ["FAULTS"], "hanging").touch()
            time.sleep(300)
        print("(playmode 6000 time_over)", file=log)
    Path("incomplete.rcg.gz").rename(f"20240101120000-{left}_{left_goals}-vs-{right}_{right_goals}.rcg.gz")


if __name__ == "__main__":
    team(*sys.argv[2:]) if sys.argv[1] == "team" else server(sys.argv[1:])
