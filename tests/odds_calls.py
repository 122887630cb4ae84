"""Asks the Odds screen's Python half for odds, by a clock that the machine's speed does not move."""

from itertools import count

from dicewright.api import estimates
from dicewright.core import deadline


def count_time(monkeypatch):
    """A millisecond passes at each look at the clock."""
    ticks = count()
    for module in (deadline, estimates):
        monkeypatch.setattr(module, "monotonic", lambda: next(ticks) / 1000)


def question(text, rules=None, **options):
    return {"text": text, "rules": rules, "options": options}


def asking(*questions, sweeps=(), when=None, best=None, depth=None, effort="exact", **showing):
    inquiry = {
        "questions": [question(each) if isinstance(each, str) else question("") | each for each in questions],
        "sweeps": [{"name": name, "values": values} for name, values in dict(sweeps).items()],
        "when": when,
        "best": best,
        "depth": depth,
    }
    showing = {"running": None, "fractions": False, "every": False, "field": None} | showing
    return {"inquiry": inquiry, "showing": showing, "effort": effort}


def attempt(page, *questions, **settings):
    return page.call("odds.answers.attempt", **asking(*questions, **settings))


def answer(page, *questions, **settings):
    found = attempt(page, *questions, **settings)
    assert found["answer"], found
    return found["answer"]
