"""Tables, and their two layouts: aligned columns and Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicewright.views.terminal.screen import Screen, cells

_GAP = "  "
_LONGEST_BAR = 30
_NUMBER = re.compile(r"([-+]?[<>]?\d[\d.,/%]*( (to|or) \S+)?)?")
_MARKUP = re.compile(r"[\\|*`\[\]~$&]|<(?!\d)|(?<![^\W_])_|_(?![^\W_])|^[#>]|^[-+](?= )")


class TextTable(NamedTuple):
    """The first `heads` columns name the rows. `bars` run from 0 to 1, and `notes` stand below."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    heads: int = 1
    bars: Sequence[Fraction] = ()
    notes: Sequence[str] = ()


Paragraph = TextTable | str


def paragraphs(parts: Iterable[Sequence[str]]) -> list[str]:
    """The parts that have any lines, with a blank line between them."""
    return [line for part in parts if part for line in ("", *part)][1:]


def text_lines(blocks: Iterable[Paragraph], screen: Screen) -> list[str]:
    return paragraphs(
        _aligned(block, screen) if isinstance(block, TextTable) else screen.wrap(block) for block in blocks
    )


def markdown_lines(blocks: Iterable[Paragraph], screen: Screen) -> list[str]:
    def escaped(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", screen.text(text))

    parts: list[list[str]] = []
    for block in blocks:
        if isinstance(block, TextTable):
            rule = ["--:" if _is_numeric(block, at) else "---" for at in range(len(block.header))]
            header, *rows = ([*map(escaped, row)] for row in (block.header, *block.rows))
            parts.append([f"**{escaped(block.title)}**"] if block.title else [])
            parts.append([f"| {' | '.join(row)} |" for row in (header, rule, *rows)])
        parts += [[escaped(note)] for note in (block.notes if isinstance(block, TextTable) else [block])]
    return paragraphs(parts)


def _aligned(table: TextTable, screen: Screen) -> list[str]:
    rows = [[screen.text(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    right = [_is_numeric(table, at) for at in range(len(widths))]

    def padded(row: list[str], at: int) -> str:
        padding = " " * (min(widths[at], screen.width) - cells(row[at]))
        return padding + row[at] if right[at] else row[at] + padding

    parts: list[list[str]] = []
    for columns in _column_groups(widths, table.heads, screen.width):
        header, *lines = (_GAP.join(padded(row, at) for at in columns) for row in rows)
        room = min(_LONGEST_BAR, screen.width - cells(header) - len(_GAP) - 1)
        if table.bars and room >= 5 and not parts:
            lines = [line + _GAP + _bar(share, room, screen) for line, share in zip(lines, table.bars, strict=True)]
        parts.append([screen.text(header.rstrip(), "bold"), *(line.rstrip() for line in lines)])
    title = screen.wrap(table.title, style="accent") if table.title else []
    return [*title, *paragraphs(parts), *(line for note in table.notes for line in screen.wrap(note))]


def _is_numeric(table: TextTable, column: int) -> bool:
    return all(_NUMBER.fullmatch(row[column].removesuffix("?")) for row in table.rows)


def _column_groups(widths: list[int], heads: int, room: int) -> Iterator[list[int]]:
    """A table too wide for the screen continues below, with its heads repeated."""
    group = [*range(heads)]
    for column in range(heads, len(widths)):
        if len(group) > heads and sum(widths[at] + len(_GAP) for at in group) + widths[column] > room:
            yield group
            group = [*range(heads)]
        group.append(column)
    yield group


def _bar(share: Fraction, room: int, screen: Screen) -> str:
    return screen.text("█" * round(share * room), "accent")
