"""Writes questions that read pools and hands in every way that the walk face by face has a rule for, and some more."""

RULES = """
format: 1
types:
  rank: [low, middle, high, top]
tables:
  boon: [{}, {hit: 1}, {hit: 1, edge: 1}, {edge: 2}]
  bane: [{}, {hit: -1}, {doom: 1, edge: -1}]
  bag: {low: 2, middle: 1, high: 2, top: 1}
  worth: {low: 1, middle: 2, high: 2, top: 5}
  cards: [{pips: 1, suit: 1}, {pips: 1, suit: 2}, {pips: 2, suit: 1}, {pips: 2, suit: 2}, {pips: 3, suit: 2}]
ladders:
  grade: {poor: 1 or less, fair: 2-3, good: 4+}
sheet:
  fields:
    wounds: {type: 0..30, default: 0}
game:
  fields:
    pot: {type: int, default: 0}
    deck: {type: list of int, default: [1, 1, 2, 3, 4]}
rules:
  pushed:
    params: {dice: list of 0..9}
    result: "[if x == 1 or x == 3 then x else d3 for x in dice]"
  some:
    params: {n: 0..3, sides: {type: 2..4, default: 3}}
    result: faces((n)d(sides))
  hits:
    params: {dice: list of int, target: {type: int, default: 2}}
    result: count(dice, >= target)
  reading:
    params: {dice: list of int}
    let: {best: "max(dice + [0])"}
    result: {best: best, ones: "count(dice, 1)", rest: "without(dice, best)"}
  streak:
    params: {dice: list of int}
    do:
      - total = 0
      - last_seen = 0
      - for: x
        in: dice
        do:
          - if: x == last_seen
            then: total += x
          - last_seen = x
    result: total
  tallied:
    params: {dice: list of int}
    do:
      - total = 0
      - for: x
        in: dice
        do:
          - if: x > 1
            then: total += x
            else: total -= 1
    result: total
  improved:
    params: {dice: list of int}
    do:
      - held = dice
      - repeat: 2
        do:
          - held = [x for x in held if x > 1] + faces((count(held, <= 1))d2)
    result: held
  stubborn:
    params: {least: 1..7}
    do:
      - held = [2]
      - tries = 0
      - until: sum(held) >= least
        do:
          - held = [2d2kh1 + d2 - 1 for i in 1..2]
          - tries += 1
      - best = max(held)
    result: "[best, held[0] > 1]"
  with_boons:
    params: {n: 0..3}
    result: (n)d(boon) + d(bane)
actions:
  strike:
    params: {who: character, n: 0..3}
    do:
      - dice = faces((n)d3)
      - who.wounds += count(dice, 3)
      - if: len(sets(dice)) > 0
        then: game.pot += max(dice)
      - require: count(dice, 1) < 3 or who.wounds == 0
    result: sum(highest(dice, 2)) + who.wounds
  deal:
    do:
      - hand = draw(game.deck, 2)
      - game.deck -= hand
    result: hand
"""
PARTY = "format: 1\nruleset: rules.yaml\ncharacters: {Ana: {}, Bo: {wounds: 1}}\n"

COMPARATORS = ["==", "!=", "<", "<=", ">", ">="]


class PoolWriter:
    """`size` is about how many dice a pool has."""

    def __init__(self, random, size=2):
        self.random, self.size = random, size
        self.lists, self.numbers, self.items = [], [], 0

    def pick(self, *forms):
        form = self.random.choice(forms)
        return form() if callable(form) else form

    def script(self):
        steps = []
        for name in "ab"[: self.random.randint(1, 2)]:
            steps.append(f"{name} = {self.pick(self.source, self.source, lambda: self.list(1))}")
            self.lists.append(name)
            if self.random.random() < 0.3:
                steps.append(f"{name}n = {self.number(2)}")
                self.numbers.append(f"{name}n")
        last = self.pick(
            *[lambda: self.number(3)] * 4,
            lambda: self.condition(3),
            lambda: self.list(2),
            lambda: f"[{self.number(2)}, {self.condition(2)}]",
            lambda: f"record(x={self.number(2)}, y={self.list(1)})",
            lambda: f"first({self.pick('sets', 'runs')}({self.list(1)}))",
            lambda: f"if {self.condition(2)} then {self.pick('low', 'none', '1/2')} else {self.number(1)}",
            lambda: f"{self.pick('first', 'last')}({self.list(2)})",
        )
        return "; ".join([*steps, last])

    def question(self):
        return self.pick(*[self.script] * 6, self.words, self.symbols, self.cards, self.play)

    def source(self):
        n = self.random.randint(1, self.size + 1)
        return self.pick(
            f"faces({n}d3)",
            f"faces({n}d4)",
            f"faces({n}d{{0, 1, 1, 3}})",
            f"faces({n}dF)",
            f"faces({n}d3{self.pick('kh2', 'kl1', 'dl1', 'dh1', 'ro1', 'rr1', 'min2', 'ro1kh2', 'dh1dl1', 'kh2ro1')})",
            f"faces({min(n, 2)}d3{self.pick('!', '!!', '!kh2', '!p')})",
            f"faces((d{n} - {self.pick(0, 1, 1, 1, 2)})d3)",
            f"[{self.pick('2d2', 'd3', 'max(d2, d3)', '2d3kh1', 'd2 + i')} for i in 1..{n}]",
            f"[d3 for i in 1..{n} if d2 == 1]",
            f"draw([1, 2, 2, 3, 4, 4], {n})",
            f"draw(1..5, d{n})",
            f"some({min(n, 3)})",
            lambda: f"draw([1, 2, 2, 3, 4] - {self.name()}, 2)",
            lambda: f"faces((count({self.name()}, >= 2))d3)",
        )

    def name(self):
        return self.random.choice(self.lists) if self.lists else "faces(2d3)"

    def over(self, source, item, condition=None):
        self.items += 1
        self.numbers.append(name := f"x{self.items}")
        test = f" if {condition(name)}" if condition else ""
        text = f"[{item(name)} for {name} in {source}{test}]"
        self.numbers.remove(name)
        return text

    def list(self, depth):
        if depth <= 0:
            return self.name()

        def inner():
            return self.list(depth - 1)

        def small():
            return self.pick(0, 1, 1, 2, 2, 3, lambda: self.number(depth - 1))

        def test(name):
            return f"{name} {self.pick(*COMPARATORS)} {self.number(depth - 1)}"

        return self.pick(
            self.name,
            lambda: f"{self.pick('sort', 'reverse', 'unique')}({inner()})",
            lambda: f"{self.pick('highest', 'lowest', 'take', 'skip', 'without')}({inner()}, {small()})",
            lambda: f"{self.pick('highest', 'lowest', 'take', 'skip', 'without')}({inner()}, {small()})",
            lambda: f"({inner()} {self.pick('+', '+', '-')} {self.pick(inner, inner, '[1, 3]', '[0]')})",
            lambda: self.over(inner(), str, test),
            lambda: self.over(inner(), lambda x: self.pick(f"{x} * 2", f"-{x}", f"{x} % 2", f"6 // {x}")),
            lambda: self.over(inner(), lambda x: self.number(depth - 1)),
            lambda: self.over(inner(), lambda x: f"if {test(x)} then {x} else {self.pick('d2', f'd2 + {x}')}"),
            lambda: self.over(self.pick("1..3", "0..4"), lambda f: f"count({inner()}, {f})"),
            lambda: self.over("1..3", str, lambda f: f"count({inner()}, {f}) > {small()}"),
            lambda: self.over(f"0..len({self.name()}) - 1", lambda i: f"{self.name()}[{i}]"),
            lambda: f"[s.{self.pick('size', 'face')} for s in sets({inner()})]",
            lambda: f"[r.{self.pick('size', 'low', 'high')} for r in runs({inner()})]",
            lambda: f"(if {self.condition(depth - 1)} then {inner()} else {self.pick(inner, self.source, '[2]')})",
            lambda: f"[{self.number(depth - 1)}, {self.number(depth - 1)}]",
            lambda: f"flatten([[y, 1] for y in {inner()}])",
            lambda: f"sort({self.name()}, by=[y % 2 for y in {self.name()}])",
            lambda: f"{self.pick('pushed', 'improved')}({inner()})",
            lambda: f"reading({inner()}).rest",
        )

    def number(self, depth):
        if depth <= 0:
            return str(self.pick(1, 2, 3, *self.numbers, *self.numbers))

        def inner():
            return self.number(depth - 1)

        def items():
            return self.list(depth - 1)

        return self.pick(
            lambda: f"{self.pick('sum', 'sum', 'len', 'max', 'min')}({items()})",
            lambda: f"{self.pick('max', 'min')}({items()} + [{self.pick(0, 2)}])",
            lambda: f"count({items()}, {self.pick(*COMPARATORS)} {inner()})",
            lambda: f"{items()}[{self.pick(0, 0, 1, inner)}]",
            lambda: f"({inner()} {self.pick('+', '+', '-', '-', '*')} {inner()})",
            lambda: f"({inner()} {self.pick('//', '%', '/')} {self.pick(2, 2, inner)})",
            lambda: f"{self.pick('min', 'max')}({inner()}, {inner()})",
            lambda: f"{self.pick('abs', '-', 'sign')}({inner()})",
            lambda: f"(if {self.condition(depth - 1)} then {inner()} else {inner()})",
            lambda: f"({self.condition(depth - 1)}) * {inner()}",
            lambda: f"{self.pick('hits', 'streak', 'tallied')}({items()})",
            lambda: f"reading({items()}).{self.pick('best', 'ones')}",
            lambda: self.pick("d2", f"(len({self.name()}))d2"),
            lambda: f"(if len(sets({self.name()})) > 0 then sets({self.name()})[0].face else 0)",
        )

    def condition(self, depth):
        if depth <= 0:
            return f"{self.number(0)} {self.pick(*COMPARATORS)} {self.number(0)}"
        comparator = self.pick(*COMPARATORS)
        return self.pick(
            lambda: f"{self.number(depth)} {comparator} {self.number(depth - 1)}",
            lambda: f"{self.name()}[0] {self.pick('', '+ 1')} {comparator} max({self.list(depth - 1)})",
            lambda: f"{self.number(depth - 1)} {self.pick('in', 'not in')} {self.list(depth - 1)}",
            lambda: f"({self.condition(depth - 1)} {self.pick('and', 'or')} {self.condition(depth - 1)})",
            lambda: f"(not {self.condition(depth - 1)})",
            lambda: f"{self.pick('any', 'all')}({self.over(self.list(depth - 1), lambda x: self.condition(0))})",
            lambda: f"{self.list(depth - 1)} {comparator} {self.pick(self.name, '[1, 2]', '[2, 2]')}",
            lambda: f"reverse({self.name()}) {comparator} reverse({self.pick(self.name, self.source)})",
            lambda: f"grade({self.number(depth - 1)}).name {comparator} fair",
        )

    def words(self):
        n = self.size + 1
        hand = self.pick(f"draw(copies(bag), {n})", f"faces({n}d(rank))", f"[d(copies(bag)) for i in 1..{n}]")
        return f"h = {hand}; " + self.pick(
            "[low in h, top not in h, count(h, >= high)]",
            "[max(h), min(h), len(unique(h))]",
            "[sets(h), runs(h)]",
            "sum([worth[w] for w in h]) + count(h, max(h))",
            "[sort(h)[1], last(sort(h)), highest(h, 2)]",
            "[h[0], count(skip(h, 1), h[0])]",
            "[last(h) in take(h, 1), next(first(h))]",
            "r = draw(copies(bag) - h, 2); [count(r + h, low), max(r) > max(h)]",
        )

    def symbols(self):
        total = self.pick(
            f"{self.size}d(boon) + d(bane)",
            f"(d{self.size})d(boon) - 2d(bane)",
            "with_boons(1) + with_boons(0)",
            f"sum([d(boon) for i in 1..{self.size}]) + d(bane)",
            f"sum(faces({self.size}d(boon))) + d(bane)",
            "d(bane) + (if d2 == 1 then 2d(boon) else d(boon))",
        )
        return f"t = {total}; " + self.pick("t", "t.hit", "t.hit >= 1 and t.edge >= 1", "[t.doom, t.edge * t.hit]")

    def cards(self):
        return f"h = draw(cards, {self.size + 1}); " + self.pick(
            "[len(unique([c.suit for c in h])), sets([c.pips for c in h])]",
            "[h[1].suit, sum([c.pips for c in h if c.suit == h[1].suit])]",
            "[c.pips for c in sort(h, by=pips)]",
            "sum(h).pips",
            "max([[c.suit, c.pips] for c in h])",
            "c = draw(h); [c.pips, count([o.suit == c.suit for o in h])]",
        )

    def play(self):
        return self.pick(
            "[strike(Ana, 3), Ana.wounds, game.pot]",
            "strike(Bo, d3); [Bo.wounds, game.pot]",
            "a = deal(); b = deal(); [max(a) > max(b), sum(game.deck)]",
            "a = faces(3d3); Ana.wounds += a[1]; [count(a, 1), Ana.wounds, Bo.wounds]",
            "a = faces(2d3); who = if a[0] == 1 then Ana else Bo; who.wounds += a[1]; [Ana.wounds, Bo.wounds, a[0]]",
        )
