"""Self-contained HTML pages, from Jinja templates that extend page.html. Every value is escaped."""

from functools import cache
from pathlib import Path

import jinja2

from ..models.text import counted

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
    environment.filters |= {"percent": "{:.0%}".format, "counted": counted, "sentence": _sentence}
    return environment.get_template(path.name, globals={"mark": MARK})


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
