"""A hover as Markdown, or as plain text.

Neovim shows Markdown much as it is written, backslashes and all. So the odds stand in a code block, where columns line
up in every editor, and a word that could be taken for markup is put in a code span and not escaped.
"""

import re
from itertools import groupby

from dicewright.editing.hover.contents import Hover, HoverOdds

_BAR = 20
_EIGHTHS = " ▏▎▍▌▋▊▉"
_MARKUP = re.compile(r"[\\`*<\[\]~|$@]|&#?\w+;|://|www\.|(?<![^\W_])_|_(?![^\W_])", re.I)
_STARTS_A_BLOCK = re.compile(r"[-+=#>]|[0-9]+[.)]$")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def as_markdown(hover: Hover) -> str:
    parts = [_fenced([hover.title]), _prose(_standing(hover)), _prose(hover.doc or "")]
    if hover.base is not None:
        parts.append(f"**In the base:** {_prose(hover.base)}")
    if odds := hover.odds:
        parts += [f"**Odds** of {_code(odds.of)}{_prose(_given(odds)) and ' '}{_prose(_given(odds))}"]
        parts += [_fenced(_table(odds)), _prose(" ".join(odds.notes))]
    parts.append("\n".join(f"- {_prose(f'{label}: {text}')}" for label, text in hover.facts))
    if hover.source:
        parts.append(_prose(f"Source: {hover.source}"))
    return "\n\n".join(filter(None, parts))


def as_plain_text(hover: Hover) -> str:
    blocks = [[hover.title, _standing(hover)], [hover.doc or ""]]
    if hover.base is not None:
        blocks.append([f"In the base: {hover.base}"])
    if odds := hover.odds:
        blocks.append([f"Odds of {odds.of} {_given(odds)}".rstrip(), *_table(odds), *odds.notes])
    blocks.append([f"{label}: {text}" for label, text in hover.facts])
    if hover.source:
        blocks.append([f"Source: {hover.source}"])
    return "\n\n".join(filter(None, ("\n".join(_printable(line) for line in block if line) for block in blocks)))


def _standing(hover: Hover) -> str:
    inherited = f", from {hover.inherited_from}" if hover.inherited_from else ""
    return hover.sort[:1].upper() + hover.sort[1:] + inherited


def _given(odds: HoverOdds) -> str:
    return f"with {', '.join(odds.given)}" if odds.given else ""


def _table(odds: HoverOdds) -> list[str]:
    width, likeliest = max(len(row.value) for row in odds.rows), max(row.chance for row in odds.rows)
    align = str.ljust if odds.mean is None else str.rjust
    lines = [f"{align(row.value, width)}  {row.percent:>7}  {_bar(row.chance / likeliest)}" for row in odds.rows]
    return [line.rstrip() for line in lines] + ([f"mean {odds.mean}"] if odds.mean is not None else [])


def _bar(share: float) -> str:
    whole, eighths = divmod(round(share * _BAR * 8), 8)
    return "█" * whole + _EIGHTHS[eighths]


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def _prose(text: str) -> str:
    """One paragraph, in which nothing is markup."""
    words = _printable(text).split()
    is_risky = [bool(_MARKUP.search(word)) for word in words]
    if words and _STARTS_A_BLOCK.match(words[0]) and not re.match(r"[-+][0-9]", words[0]):
        is_risky[0] = True
    runs = groupby(zip(words, is_risky, strict=True), key=lambda pair: pair[1])
    joined = [(" ".join(word for word, _ in run), risky) for risky, run in runs]
    return " ".join(_code(run) if risky else run for run, risky in joined)


def _code(text: str) -> str:
    ticks, padding = "`" * (_most_ticks(text) + 1), " " * ("`" in text)
    return f"{ticks}{padding}{_printable(text)}{padding}{ticks}"


def _fenced(lines: list[str]) -> str:
    fence = "`" * max(3, _most_ticks(" ".join(lines)) + 1)
    return "\n".join([f"{fence}text", *map(_printable, lines), fence])


def _most_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
