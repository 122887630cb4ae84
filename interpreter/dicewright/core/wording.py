"""Small helpers for writing messages that people can read."""

from collections.abc import Iterable
from contextvars import ContextVar
from itertools import chain, islice
from typing import NamedTuple

from dicewright.core.deadline import checkpoint

_FEW_CHOICES = 100  # always compared
_MOST_CHOICES = 5_000  # compared with one name
_COMPARISONS = 100_000  # of longer lists of choices, in one call of the API
_comparisons_left: ContextVar[list[int] | None] = ContextVar("comparisons_left", default=None)


class Guess(NamedTuple):
    """The hint for a misspelt name."""

    written: str
    meant: str

    def __str__(self) -> str:
        return f"Did you mean {self.meant}?"


Hint = str | Guess


class rationing_guesses:  # it reads as a function where it is used
    """Inside, `nearest` soon stops searching long lists. Otherwise many misspelt names would take quadratic time."""

    def __enter__(self) -> None:
        self.token = _comparisons_left.set([_COMPARISONS])

    def __exit__(self, *exception: object) -> None:
        _comparisons_left.reset(self.token)


def _affordable(choices: Iterable[str]) -> list[str]:
    left = _comparisons_left.get() or [_COMPARISONS]
    taken = list(islice(choices, _MOST_CHOICES if left[0] > 0 else _FEW_CHOICES))
    left[0] -= len(taken) if len(taken) > _FEW_CHOICES else 0
    return taken


def nearest(name: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `name` is most likely a misspelling of. Give long lists of choices lazily."""
    from difflib import get_close_matches

    checkpoint()
    name = name[:100].casefold()
    by_fold = {choice[:100].casefold(): choice for choice in reversed(_affordable(choices))}
    shuffled = [fold for fold in by_fold if len(fold) == len(name) and sorted(fold) == sorted(name)]
    close = get_close_matches(name, shuffled, 1, 0.5) or get_close_matches(name, by_fold, 1, cutoff)
    return by_fold[close[0]] if close else None


def guess(name: str, choices: Iterable[str], cutoff: float = 0.6) -> Guess | None:
    match = nearest(name, choices, cutoff)
    return Guess(name, match) if match else None


def listed(items: Iterable[str], joiner: str = "or", most: int = 12) -> str:
    """`a, b or c`, cut short when there are many."""
    items = list(items)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def suggest(name: str, choices: Iterable[str], otherwise: Hint | None = None) -> Hint:
    """A hint for an unknown name: the nearest choice, else `otherwise`, else what there is to choose from."""
    rest = iter(choices)
    first = list(islice(rest, _FEW_CHOICES))
    if found := guess(name, chain(first, rest)) or otherwise:
        return found
    if len(first) == _FEW_CHOICES:
        return f"Choose from {', '.join(first[:12])} or many more."
    return f"Choose from {listed(first)}." if first else "There are none to choose from."


def plural(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def shorten(text: str, most: int = 60) -> str:
    """The text on one line, cut to a length that fits in a message."""
    text = " ".join(text[: 20 * most].split()) + " ..." * (len(text) > 20 * most)
    return text if len(text) <= most else text[: most - 3] + "..."
