"""A playbook's plans as text and as plain data."""

from typing import Any

from ....models.learned.plan import Repertoire
from ....models.playbook import Playbook
from ....models.text import counted, listed


def listing(playbook: Playbook, steps: bool = False) -> list[str]:
    """A line for each plan and, with `steps`, one for the manoeuvres of each variant."""
    if not (repertoire := Repertoire.of(playbook)):
        return []
    lines = [f"{counted(len(repertoire.plans), 'plan')}, {'from labels' if repertoire.labelled else 'discovered'}:"]
    for number, plan in enumerate(repertoire.plans, 1):
        words = plan.name if plan.name.startswith(plan.description) else f"{plan.name}: {plan.description}"
        lines.append(f"{number:3}. {words} ({counted(len(plan.examples), 'example')})")
        for variant in plan.variants if steps else ():
            among = f"in {variant.count}: " if len(plan.variants) > 1 else ""
            lines.append(f"     {among}{'; '.join(variant.steps) or 'no manoeuvre'}")
    return lines


def cautions(playbook: Playbook) -> list[str]:
    repertoire = Repertoire.of(playbook)
    if repertoire and repertoire.labelled and (lone := [it.name for it in repertoire.plans if len(it.examples) == 1]):
        return [f"only one example of {listed(lone)}: with three or more, a plan's probabilities are checked on them"]
    return []


def plans_data(playbook: Playbook) -> list[dict[str, Any]]:
    repertoire = Repertoire.of(playbook)
    return [
        {
            "name": plan.name,
            "description": plan.description,
            "examples": [example._asdict() for example in plan.examples],
            "variants": [
                {
                    "count": variant.count,
                    "steps": variant.steps,
                    "paths": [{"share": path.share, "points": path.points.tolist()} for path in variant.paths],
                }
                for variant in plan.variants
            ],
        }
        for plan in (repertoire.plans if repertoire else ())
    ]
