"""Fills the templates. A page may run only its own script and style, and may fetch nothing."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from dicewright.views.book.names import heading
from dicewright.views.labels import as_label
from dicewright.views.outcomes import label, printable


def fragment(template: str, **context: object) -> Markup:
    return Markup(_templates().get_template(template).render(context))


def document(title: str, body: Markup, styles: Sequence[str], scripts: Sequence[str] = ()) -> str:
    """A whole page. `styles` and `scripts` name files of this package, which are copied into it."""
    sheets, programs = list(map(_asset, styles)), list(map(_asset, scripts))
    policy = (
        f"default-src 'none'; style-src {_allowed(sheets)}; script-src {_allowed(programs)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    page = fragment("document.html.jinja", title=title, body=body, styles=sheets, scripts=programs, policy=policy)
    return printable(str(page))


def prose(text: str) -> Markup:
    """Escaped, with what stands between backquotes marked as a name."""
    parts = text.split("`") if text.count("`") % 2 == 0 else [text]
    return Markup().join(Markup("<var>{}</var>").format(p) if n % 2 else escape(p) for n, p in enumerate(parts))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "!", "?")))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(heading=heading, as_label=as_label, label=label, prose=prose, sentence=sentence)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath(name).read_text(encoding="utf-8"))


def _allowed(texts: Sequence[str]) -> str:
    digests = (base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in texts)
    return " ".join(f"'sha256-{digest}'" for digest in digests) or "'none'"
