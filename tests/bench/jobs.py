"""One measurement in a fresh process: `python jobs.py LIBRARY JOB` prints its seconds and a digest of its answer.

Each library is imported and answers one trivial question first, so that only the work itself is timed.
"""

import functools
import hashlib
import importlib
import json
import os
import sys
import time
from fractions import Fraction
from pathlib import Path

from designs import QUESTIONS, icepool_programs

HERE = Path(__file__).parent
CELLS = [(skill, net) for skill in range(11) for net in range(-5, 6)]
ROLLS = 50_000


def dicewright_jobs():
    import dicewright

    dicewright.odds("1d2")

    def ladder():
        rules = dicewright.load("tsoy-2d6")
        question = "check(skill, bonus=max(0, net), penalty=max(0, -net)).level"
        return lambda: [rules.odds(question, bind={"skill": skill, "net": net}) for skill, net in CELLS]

    def brawl():
        game = dicewright.open_game(HERE / "ring.yaml")
        return lambda: [game.odds("brawl(Ana, Bo, 1); Bo.status")]

    def rolling():
        compiled = dicewright.compile("4d6kh3 + 2")
        return lambda: [compiled.roll().value for _ in range(ROLLS)]

    def solving(text, depth=None):
        return lambda: lambda: [dicewright.odds(text, depth=depth)]

    def asking(text, **how):
        if not os.environ.get("LAZY"):  # icepool, too, has loaded its code for pools by now
            importlib.import_module("dicewright.evaluation.odds.pools.portfolio")
        rules = dicewright.load(HERE / "designs.yaml")
        return lambda: [rules.odds(text, **how)]

    jobs = {text: solving(text) for text in ("100d6", "50d10kh25", "100d20kh10", "1000d6", "100d100")}
    jobs |= {"10d6!": solving("10d6!", 9), "10d10!!kh5": solving("10d10!!kh5", 5)}
    jobs |= {name: functools.partial(asking, text) for name, text in QUESTIONS.items()}
    jobs["duel to 30"] = functools.partial(asking, "duel(30)")
    jobs["threes"] = functools.partial(asking, "threes()", best="min")
    return jobs | {"ladder": ladder, "brawl": brawl, "rolling": rolling}


def icepool_jobs():
    import icepool
    from icepool import d

    d(2) + d(2)

    def level(total):
        return sum(total >= least for least in (9, 12, 14, 16, 18, 20, 22))

    def check(skill, net):
        dice = d(6).highest(2 + net, 2) if net >= 0 else d(6).lowest(2 - net, 2)
        return (dice + skill).map(level)

    def wound(damage, status, amount, die):
        return damage + amount, max(status, sum(damage + amount + die >= least for least in (10, 14, 18)))

    @functools.cache
    def margins(edge):
        return (2 @ d(6) - 2 @ d(6) + edge).clip(-3, 3)

    def exchange(state):
        a, a_status, b, b_status = state

        def blow(margin, die):
            if margin > 0:
                return a, a_status, *wound(b, b_status, margin, die)
            return (*wound(a, a_status, -margin, die), b, b_status) if margin else state

        return state if 3 in (a_status, b_status) else icepool.map(blow, margins(1 - a_status + b_status), d(6))

    def brawl():
        return [icepool.map(exchange, icepool.Die([(0, 0, 0, 0)]), star=False, repeat=20).marginals[3]]

    return {
        "50d10kh25": lambda: lambda: [d(10).highest(50, 25)],
        "100d20kh10": lambda: lambda: [d(20).highest(100, 10)],
        "10d6!": lambda: lambda: [10 @ d(6).explode(depth=9)],
        "10d10!!kh5": lambda: lambda: [d(10).explode(depth=5).highest(10, 5)],
        "ladder": lambda: lambda: [check(*cell) for cell in CELLS],
        "brawl": lambda: brawl,
        **{name: lambda program=program: lambda: [program()] for name, program in icepool_programs().items()},
    }


def dyce_jobs():
    from dyce import H

    2 @ H(2)
    return {"100d6": lambda: lambda: [100 @ H(6)]}


def d20_jobs():
    import d20

    def rolling():
        parsed, roller = d20.parse("4d6kh3 + 2"), d20.Roller()
        return lambda: [roller.roll(parsed).total for _ in range(ROLLS)]

    return {"rolling": rolling}


def digest(answers):
    """Equal for equal distributions. Rolls agree when their range and mean do."""
    if isinstance(answers[0], int):
        return f"{min(answers)} to {max(answers)}, mean near 14.24: {abs(sum(answers) / len(answers) - 14.24) < 0.1}"
    exact = []
    for weights in answers:
        total = sum(weights.values())
        exact.append(sorted((int(value), Fraction(weight) / total) for value, weight in weights.items() if weight))
    return hashlib.sha256(repr(exact).encode()).hexdigest()


if __name__ == "__main__":
    library, job = sys.argv[1:]
    work = globals()[f"{library}_jobs"]()[job]()
    start = time.perf_counter()
    answers = work()
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "answer": digest(answers)}))
