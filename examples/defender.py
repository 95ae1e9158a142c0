"""Commands Blue from outside the simulator, and moves to meet the attack that playtell predicts.

playtell tanks play --listeners 2 --speed 30
playtell watch tcp://127.0.0.1:7402 --game tanks
python examples/defender.py

For a series against one opponent, add `--prior red.json`, where it keeps how often it has met each plan.
"""

import argparse
import json
from contextlib import closing
from pathlib import Path

from playtell.games.tanks import Tanks
from playtell.games.tanks.defence import PREDICTING, Defender
from playtell.games.tanks.foresight import Prior
from playtell.games.tanks.orders import OrderSender
from playtell.live.feed import Feed
from playtell.live.subscriber import Subscriber
from playtell.models.message import FRAMES_ADDRESS, ORDERS_ADDRESS, PUBLISH_ADDRESS


def defend(defender: Defender, frames: Feed, playtell: Subscriber, orders: OrderSender) -> None:
    thrust = None
    while not frames.finished:
        frame = frames.poll(timeout=1)
        while message := playtell.receive(timeout=0):
            defender.hear(message)  # it weighs each plan by its probability, and reads the routes for where it leads
            called = message.get("tendencies", {}).get("thrust")
            if message["side"] == "r" and called not in (None, thrust):
                thrust = called
                print(f"{message['time']} s: meeting the thrust: {thrust}", flush=True)
        for move in defender.moves(frame) if frame else ():
            orders.move(move)
    defender.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description="Defend the passes with playtell's predictions.")
    parser.add_argument("--frames", default=FRAMES_ADDRESS)
    parser.add_argument("--messages", default=PUBLISH_ADDRESS)
    parser.add_argument("--orders", default=ORDERS_ADDRESS)
    parser.add_argument("--prior", type=Path, help="a JSON file that carries the opponent's favourites between battles")
    at = parser.parse_args()
    prior = Prior(json.loads(at.prior.read_text()) if at.prior and at.prior.exists() else {})
    with (
        Subscriber(at.messages, types=["strategy", "routes"]) as playtell,
        OrderSender(at.orders) as orders,
        closing(Feed(Tanks(), at.frames)) as frames,
    ):
        defend(Defender(PREDICTING, prior), frames, playtell, orders)
    if at.prior:
        at.prior.write_text(json.dumps(prior.met))


if __name__ == "__main__":
    main()
