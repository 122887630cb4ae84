"""Ten questions that designers ask: as a gamer writes them, and as the quickest program that we found for icepool."""

import functools

QUESTIONS = {
    "number of sets": "x = faces(10d10); count([count(x, f) >= 2 for f in 1..10])",
    "widest set": "max([0] + [100 * s.size + s.face for s in sets(10d10)])",
    "cancelling dice": "a = faces(6d6); b = faces(6d6); max([0] + [f for f in 1..6 if count(a, f) > count(b, f)])",
    "best six of twelve": "sum(highest([3d6 for i in 1..12], 6))",
    "draft": "s = sort([4d6kh3 for i in 1..24]); s[23] + s[16] + s[15] + s[8] + s[7] + s[0]",
    "opposed pools": "a = faces(3d20); b = faces(3d20); top = max([0] + [x for x in b if x <= 11]);"
    " count([x > top and x <= 13 for x in a])",
    "symbol dice": "t = 4d(green) + 3d(yellow) + 4d(purple); t.hit >= 1 and t.edge >= 1",
    "pushed pools": "push(5, 4, 3).sixes",
    "wild cards": "h = draw(copies(elements), 7);"
    " fire in h and water in h and count([earth not in h, air not in h]) <= count(h, wild)",
    "duel to 12": "duel(12)",
}


def icepool_programs():
    import icepool
    from icepool import Deck, Die, Reroll, Vector, d

    def opposed():
        top = d(20).map(lambda x: x if x <= 11 else 0).highest(3)
        return top.map(lambda best: 3 @ Die({1: 13 - best, 0: 7 + best}))

    def symbols():
        def die(*faces):
            return Die([Vector(face) for face in faces])

        green = die((0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2))
        yellow = die((0, 0), (1, 0), (1, 0), (2, 0), (2, 0), (0, 1), (0, 2), (1, 1), (1, 1), (1, 0))
        purple = die((0, 0), (-1, 0), (-2, 0), (0, -1), (0, -1), (0, -2), (-1, -1), (-1, 0))
        return (4 @ green + 3 @ yellow + 4 @ purple).map(lambda hit, edge: hit >= 1 and edge >= 1, star=True)

    def pushed():
        six = Die({1: 1, 0: 5})
        after_push = (12 @ Die({1: 4, 0: 1})) @ six
        return (12 @ six).map({0: after_push})

    def wild_cards():
        def is_enough(hand):
            missing = ("earth" not in hand) + ("air" not in hand)
            return "fire" in hand and "water" in hand and missing <= hand.count("wild")

        deck = Deck({"fire": 6, "water": 6, "earth": 6, "air": 6, "void": 6, "wild": 3})
        return deck.deal(7).expand().map(is_enough, star=False)

    def duel():
        def swing(target, sides, extra):
            return d(20).map(lambda r: 2 @ d(sides) + extra if r == 20 else d(sides) + extra if r >= target else 0)

        mine, theirs = swing(10, 8, 3), swing(12, 12, 2)

        @functools.cache
        def wins(a, b):
            def after(dealt, taken):
                if dealt >= b or taken >= a:
                    return dealt >= b
                return wins(a - taken, b - dealt) if dealt or taken else Reroll

            return icepool.map(after, mine, theirs).simplify()

        return wins(12, 12)

    return {
        "number of sets": lambda: d(10).pool(10).keep_counts(">=", 2).unique().size(),
        "widest set": lambda: d(10).pool(10).largest_count_and_outcome().map(lambda n, f: 100 * n + f if n > 1 else 0),
        "cancelling dice": lambda: (d(6).pool(6) - d(6).pool(6)).highest(1).sum(),
        "best six of twelve": lambda: (3 @ d(6)).highest(12, 6),
        "draft": lambda: d(6).highest(4, 3).pool(24)[[place in (0, 7, 8, 15, 16, 23) for place in range(24)]].sum(),
        "opposed pools": opposed,
        "symbol dice": symbols,
        "pushed pools": pushed,
        "wild cards": wild_cards,
        "duel to 12": duel,
    }
