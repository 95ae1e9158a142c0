"""Self-contained HTML pages, from Jinja templates that extend page.html. Every value is escaped."""

import base64
import hashlib
from functools import cache
from pathlib import Path

import jinja2

from ..models.text import counted, listed, percent

MARK = '<!doctype html>\n<html lang="en" data-made-by="playtell">'
"""How every page begins."""


@cache
def template(path: Path) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([path.parent, Path(__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {"percent": percent, "counted": counted, "sentence": _sentence, "listed": listed}
    return environment.get_template(path.name, globals={"mark": MARK})


def script_policy(script: str) -> str:
    """What a page's Content-Security-Policy must add for this script, and no other, to run."""
    return f"script-src 'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
