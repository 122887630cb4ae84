"""What a terminal can show. All text passes through `Screen.text`, so that a file cannot send it control codes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_STYLES = {"bold": 1, "dim": 2, "error": 31, "good": 32, "warning": 33, "accent": 36}
_BLANK = "[\t\n\r\u2028\u2029]"
_CONTROL = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"  # compiled only if needed: it is slow
_PLAINER = {"→": "->", "…": "...", "±": "+/-", "×": "x", "█": "#", "\xa0": " "}
_PLAINER |= dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("‘’", "'") | dict.fromkeys("“”", '"')


class Screen(NamedTuple):
    width: int = 100
    colour: bool = False
    encoding: str = "utf-8"

    def text(self, text: str, style: str | None = None) -> str:
        """The text on one line, with control codes spelt out and stand-ins for what the screen lacks."""
        if not (text.isascii() and text.isprintable()):
            text = re.sub(_CONTROL, lambda found: ascii(found[0])[1:-1], re.sub(_BLANK, " ", text))
            if not self.can_show(text):
                text = "".join(each if self.can_show(each) else _PLAINER.get(each, "?") for each in text)
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if style and self.colour and text else text

    def can_show(self, text: str) -> bool:
        try:
            text.encode(self.encoding)
        except UnicodeError:
            return False
        return True

    def wrap(self, text: str, first: str = "", rest: str | None = None, style: str | None = None) -> list[str]:
        """Prose, broken between words. `first` starts the first line, and `rest` the others."""
        rest = " " * len(first) if rest is None else rest
        room = max(20, min(self.width, 100) - len(rest))
        lines: list[str] = []
        for paragraph in text.strip().split("\n"):
            lines.append("")
            for word in self.text(paragraph).split():
                if lines[-1] and cells(lines[-1]) + 1 + cells(word) > room:
                    lines.append("")
                lines[-1] += f" {word}" if lines[-1] else word
        return [((rest if at else first) + self.text(line, style)).rstrip() for at, line in enumerate(lines)]

    def flow(self, items: Iterable[str], room: int) -> list[str]:
        """Items with commas between them, broken only there."""
        lines: list[str] = []
        used = 0
        for item in map(self.text, items):
            if lines and used + len(", ,") + cells(item) <= room:
                lines[-1] += f", {item}"
                used += 2 + cells(item)
            else:
                lines.append(item)
                used = cells(item)
        return [*(f"{line}," for line in lines[:-1]), *lines[-1:]]


def column_width(texts: Iterable[str], most: int) -> int:
    """Of the widest text that fits. The others may run over."""
    return max((width for width in map(cells, texts) if width <= most), default=0)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def cells(text: str) -> int:
    """How many columns unstyled text fills."""
    if text.isascii() or (text.isprintable() and all(each.isascii() or each in _PLAINER for each in text)):
        return len(text)  # our own signs fill one each, and the tables of widths are slow to import
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def clip(text: str, room: int) -> str:
    """Unstyled text, cut to fit."""
    if cells(text) <= room:
        return text
    text = text[: max(0, room - 3)]
    while text and cells(text) > room - 3:
        text = text[:-1]
    return f"{text}..."
