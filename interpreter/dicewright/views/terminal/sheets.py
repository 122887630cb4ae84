"""The sheets of a game: all of them in brief, or one whole."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from dicewright.views.terminal.screen import Screen, cells, clip, column_width, padded
from dicewright.views.terminal.tables import paragraphs
from dicewright.views.terminal.values import value_text

if TYPE_CHECKING:
    from dicewright.api.overviews import SheetView

_FEW = 6  # keys with one value; more are told as "the rest"
_WIDEST_NAME = 24
_LINES = 24  # that the sheets share, where they have no summary
_LEAST_LINES = 2  # for each


def overview_lines(views: Sequence["SheetView"], screen: Screen) -> list[str]:
    """A paragraph for each kind of sheet, with a heading if there are several. Shared fields that say nothing go."""
    width = column_width((screen.text(view.name) for view in views if view.kind or brief_parts(view)), _WIDEST_NAME)
    most_lines = max(_LEAST_LINES, _LINES // max(1, len(views) - 1))
    kinds: dict[str | None, list[str]] = {}
    for view in views:
        if view.kind or brief_parts(view):
            kinds.setdefault(view.kind, []).extend(_brief_lines(view, screen, width, most_lines))
    headed = bool(kinds.keys() - {None, "character"})
    return paragraphs(
        [screen.text(f"{kind.replace('_', ' ').capitalize()} sheets", "dim"), *lines] if kind and headed else lines
        for kind, lines in kinds.items()
    )


def brief_parts(view: "SheetView") -> list[str]:
    return view.summary if view.summary is not None else [item for items in particulars(view) for item in items]


def particulars(view: "SheetView") -> list[list[str]]:
    """The items of each field. Single values come first, since they are what a play most often changes."""
    ordered = sorted(view.particulars.items(), key=lambda entry: isinstance(entry[1], dict | list))
    return [_field_items(name, value) for name, value in ordered]


def _field_items(name: str, value: Any) -> list[str]:
    """A list or a record is several items, so that a line may end between them."""
    if value is True:
        return [name]
    if isinstance(value, dict) and value:
        opening, items, closing = "(", [f"{value_text(key)} {value_text(item)}" for key, item in value.items()], ")"
    elif isinstance(value, list) and value:
        opening, items, closing = "[", list(map(value_text, value)), "]"
    else:
        return [f"{name} {value_text(value)}"]
    items[0] = f"{name} {opening}{items[0]}"
    items[-1] += closing
    return items


def _brief_lines(view: "SheetView", screen: Screen, width: int, most_lines: int) -> list[str]:
    name = screen.text(view.name)
    room = max(20, screen.width - max(width, cells(name)) - 2)
    lines = screen.flow(brief_parts(view), room)
    if view.summary is None:
        lines = _cut(lines, most_lines, room)
    if view.notes:
        notes = screen._replace(width=room).wrap(view.notes)
        lines += [screen.text(line, "dim") for line in _cut(list(filter(None, notes)), most_lines, room)]
    head = screen.text(name, "bold") + " " * (max(0, width - cells(name)) + 2)
    return [(head + "".join(lines[:1])).rstrip(), *(" " * (width + 2) + line for line in lines[1:])]


def _cut(lines: list[str], most: int, room: int) -> list[str]:
    if len(lines) > most:
        lines = [*lines[: most - 1], f"{lines[most - 1]} ..."]
    return [clip(line, room) for line in lines]


def sheet_lines(view: "SheetView", screen: Screen, everything: bool = False) -> list[str]:
    """Every field. `everything` adds the hidden ones."""
    kind = f"  {screen.text(f'({view.kind})', 'dim')}" if view.kind not in (None, "character") else ""
    summary = screen.flow(view.summary or (), screen.width - 2)
    fields = {name: value for name, value in view.fields.items() if everything or name not in view.hidden}
    return [screen.text(view.name, "bold") + kind, *(f"  {line}" for line in summary), *_field_lines(fields, screen)]


def _field_lines(fields: Mapping[str, Any], screen: Screen) -> list[str]:
    shown = {screen.text(key): _field_text(value) for key, value in fields.items()}
    width = max(map(cells, shown), default=0)
    return [
        line
        for key, text in shown.items()
        for line in screen.wrap(text, f"  {padded(key, width)}  ", " " * (width + 4))
    ]


def _field_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(value_text, value)) or "(empty)"
    if not isinstance(value, dict):
        return value_text(value)
    texts = {value_text(key): value_text(item) for key, item in value.items()}
    rest = next((text for text, count in Counter(texts.values()).most_common(1) if count > _FEW), None)
    entries = [f"{key} {text}" for key, text in texts.items() if text != rest]
    return ", ".join(entries + ([f"{'the rest' if entries else 'all'} {rest}"] if rest else []))
