"""Commands Blue from outside the simulator, and moves to meet the attack that playtell predicts.

playtell tanks play --listeners 2 --speed 30
playtell watch tcp://127.0.0.1:7402 --game tanks
python examples/defender.py
"""

import argparse
from contextlib import closing

from playtell.games.tanks import Tanks
from playtell.games.tanks.defence import PREDICTING, Defender
from playtell.games.tanks.orders import OrderSender
from playtell.live.feed import Feed
from playtell.live.subscriber import Subscriber
from playtell.models.message import FRAMES_ADDRESS, ORDERS_ADDRESS, PUBLISH_ADDRESS


def defend(frames: Feed, playtell: Subscriber, orders: OrderSender) -> None:
    defender, thrust = Defender(PREDICTING), None
    while not frames.finished:
        frame = frames.poll(timeout=1)
        while message := playtell.receive(timeout=0):
            defender.hear(message)
            if message["side"] == "r" and (called := message["tendencies"].get("thrust")) not in (None, thrust):
                thrust = called
                print(f"{message['time']} s: meeting the thrust: {thrust}", flush=True)
        for move in defender.moves(frame) if frame else ():
            orders.move(move)


def main() -> None:
    parser = argparse.ArgumentParser(description="Defend the passes with playtell's predictions.")
    parser.add_argument("--frames", default=FRAMES_ADDRESS)
    parser.add_argument("--messages", default=PUBLISH_ADDRESS)
    parser.add_argument("--orders", default=ORDERS_ADDRESS)
    at = parser.parse_args()
    with (
        Subscriber(at.messages, types=["strategy"]) as playtell,
        OrderSender(at.orders) as orders,
        closing(Feed(Tanks(), at.frames)) as frames,
    ):
        defend(frames, playtell, orders)


if __name__ == "__main__":
    main()
