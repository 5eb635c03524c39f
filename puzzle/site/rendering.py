"""Filling the templates."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader

from puzzle.engine.wording import counted, sentence
from puzzle.protocol.names import description
from puzzle.site import static_files

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_templates.globals.update(static=static_files.address, version=static_files.version)
_templates.filters.update(counted=counted, sentence=sentence)
# A level file wraps long lines by hand, and the page must wrap them to its own width. Short lines are meant.
_WRAPPED = re.compile(r"^(.{50,}[^\n.:])\n(?![\n*-]|[0-9]+[.)] )", re.MULTILINE)
_templates.filters["paragraphs"] = lambda text: _WRAPPED.sub(r"\1 ", description(text))


def rendered(template: str, /, **values: Any) -> str:
    return _templates.get_template(template if "." in template else f"{template}.html").render(values)
