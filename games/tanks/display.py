"""How the pages speak of a tank battle."""

from ...models.action import Action
from ...models.display import Display, Headings, Standing
from ...models.frame import Frame, Point
from . import wording
from .layout import BLUE, ENDINGS, RED

WINNERS = {ENDINGS[side]: side for side in (BLUE, RED)}


class TankDisplay(Display):
    """The score counts kills, and the side with fewer can win."""

    point, clock, agent, length = "kill", "second", "tank", "m"
    headings = Headings("How they get their kills", "How they lose tanks", "Where their attacks break down")

    def standing(self, frame: Frame, before: Standing | None) -> Standing:
        standing = super().standing(frame, before)
        return standing._replace(phase="", over=frame.mode in ENDINGS, winner=WINNERS.get(frame.mode))

    def area(self, point: Point) -> str:
        return f"in {wording.place(point)}"

    def is_loss(self, action: Action) -> bool:
        return action.name == "withdraw"
