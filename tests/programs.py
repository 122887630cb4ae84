"""Random expressions and rulesets for the property tests. They are mostly well typed, and roll few, small dice."""

import json

CAST = ("Ana", "Bo")
PARTY = "format: 1\nruleset: rules.yaml\ngame: {leader: Bo}\ncharacters: {Ana: {hp: 2}, Bo: {}}\n"
# Texts that match loosely, or nearly do, and words that stand in opposite orders.
SPELLINGS = ["A", "a", "A-", "-A", "a ", "a b", "A-B", "a_b", "ab", "-1", "1", "", " ", "low", "HIGH"]
WORDS = """format: 1
ladders:
  up: {Low: 1 or below, Mid: 2, High: 3+}
  down: {High: 1 or below, Low: 2+}
tables:
  scores: {a: 1, A-: 2, a b: 3}
rules:
  echo: {params: {said: text}, result: "if d2 == 1 then said else join([said, said], '')"}
"""


class Writer:
    def __init__(self, random, *, endless_dice=True, people=(), calls=(), choices=1):
        """`choices` is how likely a number is to be chosen."""
        self.random, self.endless_dice, self.choices = random, endless_dice, choices
        self.people, self.calls = list(people), list(calls)
        self.names = {"number": [], "items": [], "record": [], "text": []}

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def small(self):
        return self.pick("0", "1", "1", "2", "2", "3")

    def sign(self):
        return self.pick("==", "!=", "<", "<=", ">", ">=")

    def term(self, depth):
        count = self.pick("", "1", "1", "2", "2", "3", "0", lambda: f"(abs({self.number(depth - 1)}) % 3)")
        sides = self.pick("2", "2", "3", "4", "F", "{1,1,3}", "{0,1/2}", "(1d2 + 1)")
        forms = ["kh", "kl", "kh2", "dl1", "dh", "ro1", "ro(>= 2)", "min2", "max2", "kl(1d2)"]
        forms += ["!", "!!", "!p", "rr1"] * self.endless_dice
        return f"{count}d{sides}" + "".join(self.pick(*forms) for _ in range(self.pick(0, 0, 0, 1, 1, 2)))

    def like_dice(self):
        die = self.pick("d2", "d3", "2d2", "0d2", "dF", "d{0,1/2}", "d(1d2)")
        return f"[{die} for each in {self.pick('1..2', '1..3', '1..(1d3 - 1)', '[]', '[7, 7]')}]"

    def number(self, depth):
        leaves = [
            self.small,
            lambda: self.term(0 if depth <= 0 else 1) if depth > -1 else "1d2",
            *self.names["number"] * 2,
        ]
        leaves += [f"{who}.{field}" for who in self.people for field in ("hp", "tally", "stats.a")]
        leaves += ["game.round"] * bool(self.people)
        leaves += ["choose([1, 2])", "choose([2, 0])"] * (self.choices // 3)
        if depth <= 0:
            return self.pick(*leaves)

        def n():
            return self.number(depth - 1)

        def items():
            return self.items(depth - 1)

        return self.pick(
            lambda: self.pick(*leaves),
            lambda: f"({n()} {self.pick('+', '+', '-', '*')} {n()} {self.pick('', '+ 1', '- 1d2')})",
            lambda: f"({n()} {self.pick('/', '//', '%')} {self.pick('2', '3', '1d2', n)})",
            lambda: f"(if {self.truth(depth - 1)} then {n()} else {n()})",
            lambda: f"{self.pick('min', 'max')}({n()}, {n()}{self.pick('', ', 1d3')})",
            lambda: f"{self.pick('abs', 'floor', 'round', 'ceil', 'sign', '-')}({n()})",
            lambda: f"{self.pick('sum', 'sum', 'len', 'max', 'min')}({items()})",
            lambda: f"count({self.pick(lambda: self.term(1), items)}, {self.sign()} {self.pick(self.small, n)})",
            lambda: f"{self.pick('sum', 'max', 'min', 'len')}({self.like_dice()})",
            lambda: f"sum({self.pick('highest', 'lowest')}({self.like_dice()}, 2))",
            lambda: f"count(if {self.truth(0)} then {self.term(0)} else {self.term(0)}, >= 2)",
            lambda: f"({items()} + [0])[{self.pick('0', '0', '1d2 - 1')}]",
            lambda: f"{self.record(depth - 1)}.{self.pick('a', 'b')}",
            lambda: f"{{{n()}, {n()}, 2}}{self.pick('kh1', 'dl1', 'kl2', '')}",
            lambda: f"clamp({n()}, 0, 2)",
            lambda: f"{self.items(0)}[{self.small()}]",
            lambda: f"{{{n()}, {self.term(0)}}}{self.pick('kh0', 'kl1', 'kh3')}",
            lambda: f"(1d15 {self.pick(self.sign, '+', '-')} 1d15)",
            lambda: f"(count({self.items(0)}, {self.sign()} 2) - count({self.items(0)}, 1))",
            lambda: self.pick(f"mean({self.term(0).split('!')[0]} + {n()})", f"chance({self.truth(0)})"),
            *[lambda: f"choose({self.pick(lambda: f'[{n()}, {n()}]', '0..2', 'faces(2d2)')})"] * self.choices,
            *(lambda call=call: call(self, depth - 1) for call in self.calls * 2),
        )

    def truth(self, depth):
        def compare():
            return f"({self.number(depth)} {self.sign()} {self.number(depth - 1)})"

        if depth <= 0:
            return compare()
        return self.pick(
            compare,
            lambda: f"({self.truth(depth - 1)} {self.pick('and', 'or', 'and not')} {self.truth(depth - 1)})",
            lambda: (
                f"({self.pick('2', self.number(depth - 1))} {self.pick('in', 'in', 'not in')} {self.items(depth - 1)})"
            ),
            lambda: f"{self.pick('any', 'all')}({self.comprehension(depth, self.truth)})",
        )

    def comprehension(self, depth, item):
        source, name = self.pick("1..2", "1..1d2", "[]", "faces(2d3)", lambda: self.items(0)), f"i{depth}"
        self.names["number"].append(name)
        condition = self.pick("", "", lambda: f" if {self.truth(0)}")
        text = f"[{item(depth - 1)} for {name} in {source}{condition}]"
        self.names["number"].pop()
        return text

    def items(self, depth):
        leaves = ["[1, 2]", "faces(2d3)", lambda: f"faces({self.term(0)})", *self.names["items"] * 2]
        leaves += [f"{who}.marks" for who in self.people]
        if depth <= 0:
            return self.pick(*leaves)
        return self.pick(
            lambda: self.pick(*leaves),
            lambda: f"[{self.number(depth - 1)}, {self.number(depth - 1)}]",
            lambda: f"[each.b for each in sort([{self.record(0)}, {self.record(0)}], by=a)]",
            lambda: self.comprehension(depth, self.number),
            lambda: f"({self.items(depth - 1)} + {self.items(depth - 1)})",
            lambda: f"{self.pick('sort', 'reverse', 'unique')}({self.items(depth)})",
            lambda: f"{self.pick('highest', 'lowest', 'take', 'skip')}({self.items(depth)}, {self.small()})",
        )

    def record(self, depth):
        return self.pick(
            lambda: f"record(a={self.number(depth)}, b={self.number(depth - 1)})",
            *self.names["record"] * 2,
            *(f"{who}.stats" for who in self.people),
        )

    def assignment(self, depth):
        sort = self.pick("number", "number", "items", "record")
        name, value = sort[0] + self.pick("1", "2"), getattr(self, sort)(depth)
        self.names[sort].append(name)
        return f"{name} = {value}"

    def pools(self):
        """Named lists that are read several times, mostly in ways that need neither their order nor all their faces."""

        def pool():
            return self.pick(
                "faces(2d3)",
                "[1d3, 1d2]",
                "[1d(k) for k in [3, 2]]",
                "[if k == 1 then true else 1 for k in faces(2d2)]",
                lambda: self.items(1),
                *(lambda name=name: f"{name} + [1d2]" for name in self.names["items"]),
                *(lambda name=name: f"[k for k in {name} if k != 2]" for name in self.names["items"]),
            )

        def read():
            some = " + ".join(self.pick(*self.names["items"]) for _ in range(self.pick(1, 1, 2)))
            some = self.pick(some, some, f"[k * 2 for k in {some}]", f"(if 1d2 == 1 then {some} else [3, 1])")
            return self.pick(
                *[f"count({some}, {self.sign()} {self.small()})"] * 3,
                f"{self.small()} in {some}",
                f"{self.pick('sum', 'len', 'max', 'sort', 'highest', 'first')}({some})",
                f"sum([k * 1d2 for k in {some}])",
            )

        steps = []
        for _ in range(self.pick(1, 2, 3)):
            steps.append(f"{(name := self.pick('p', 'q'))} = {pool()}")
            self.names["items"].append(name)
        return "; ".join([*steps, f"[{read()}, {self.pick(read, read, lambda: self.number(1))}]"])

    def text(self, depth):
        def quoted():
            return repr(self.pick(*SPELLINGS))

        leaves = [quoted, quoted, "up(1d3).name", "down(1d2).name", "join([dF])", *self.names["text"] * 3]
        if depth <= 0:
            return self.pick(*leaves)

        def t():
            return self.text(depth - 1)

        return self.pick(
            t,
            lambda: f"(if 1d2 == 1 then {t()} else {t()})",
            lambda: f"[{t()}, {t()}][1d2 - 1]",
            lambda: f"join([{t()}, {self.pick(t, 'dF')}], {self.pick(repr(''), repr('-'), t)})",
            lambda: f"echo({t()})",
            lambda: f"{self.pick('first', 'last', 'max')}({self.text_items(depth - 1)})",
        )

    def text_items(self, depth):
        items = self.pick(
            lambda: f"[{self.text(depth)}, {self.text(depth)}, {self.text(0)}]",
            lambda: f"[{self.text(depth)} for each in 1..2]",
        )
        return self.pick("{}", "{}", "sort({})", "unique({})", "highest({}, 2)", "lowest({})").format(items)

    def texts(self):
        """Questions whose answers hang on how texts are spelled, matched and ordered."""
        steps = []
        for name in ("s", "t")[: self.pick(0, 1, 2)]:
            steps.append(f"{name} = {self.text(self.pick(1, 2))}")
            self.names["text"].append(name)
        last = self.pick(
            lambda: self.text(2),
            lambda: self.text_items(1),
            lambda: f"{self.text(1)} {self.pick('==', '!=', '<')} {self.text(1)}",
            lambda: f"{self.text(1)} in {self.pick('scores', lambda: self.text_items(0))}",
            lambda: f"count({self.text_items(1)}, {self.text(0)})",
            lambda: f"record(said={self.text(1)}, other={self.text(0)})",
        )
        return "; ".join([*steps, last])

    def script(self):
        steps = [self.assignment(self.pick(0, 1, 2)) for _ in range(self.pick(0, 0, 1, 2))]
        last = self.random.choice([self.number, self.number, self.truth, self.items, self.record])
        return "; ".join([*steps, last(self.pick(1, 2))])

    # ---- Actions

    def change(self):
        who = self.pick(*self.people, "characters[1d2 - 1]", "game.leader")
        return self.pick(
            lambda: f"{who}.hp {self.pick('=', '+=', '-=')} floor({self.number(1)})",
            lambda: f"{who}.motto = [{self.pick(*SPELLINGS)!r}, {self.pick(*SPELLINGS)!r}][1d2 - 1]",
            lambda: f"{who}.luck {self.pick('+=', '-=')} {self.pick('1', '1d2')}",
            lambda: f"{who}.tally += {self.pick('1', '1d2')}",
            lambda: f"{who}.stats.{self.pick('a', 'b')} {self.pick('=', '+=')} floor({self.number(0)})",
            lambda: f"{who}.stats = record(a=1d2, b=1)",
            lambda: f"{who}.marks {self.pick('=', '+=')} [1d2]",
            lambda: f"game.round {self.pick('=', '+=')} 1d2",
            lambda: f"game.leader = {who}",
        )

    def block(self, depth, actions):
        known = {sort: list(names) for sort, names in self.names.items()}
        steps = [self.step(depth, actions) for _ in range(self.pick(1, 1, 2, 3))]
        self.names = known
        return steps

    def step(self, depth, actions):
        simple = [
            self.change,
            self.change,
            lambda: self.assignment(1),
            lambda: {"say": f"{{{self.pick(*self.people)}.tally}}"},
        ]
        simple += [lambda a=action: self.action_call(a) for action in actions]
        simple += [f"{name} += 1d2" for name in self.names["number"] if name[0] == "n"]
        simple += [f"{name}.a = 1d2" for name in self.names["record"][:1]]
        if depth <= 0:
            return self.pick(*simple)

        def block():
            return self.block(depth - 1, actions)

        def loop():
            self.people.append("each")
            steps = block()
            self.people.pop()
            return {"for": "each", "in": "characters", "do": steps}

        return self.pick(
            *simple,
            lambda: {"if": self.truth(0), "then": block(), "else": self.pick([], block)},
            lambda: {"if": self.truth(0), "then": [*block(), "stop"]},
            lambda: {"cases": [{"when": self.truth(0), "then": block()}, {"when": self.truth(0), "then": block()}]},
            lambda: {
                "repeat": self.pick("2", "3", "1d2"),
                "until": self.pick("false", lambda: self.truth(0)),
                "do": block(),
            },
            lambda: {"repeat": "2", "do": [*block(), {"stop": self.truth(0)}, *block()]},
            lambda: {
                "if": "true",
                "then": [
                    f"passes{depth} = 0",
                    {"until": f"passes{depth} >= 2 or {self.truth(0)}", "do": [f"passes{depth} += 1d2", *block()]},
                ],
            },
            lambda: {"require": f"{self.number(0)} < 6"},
            loop,
        )

    def action_call(self, action):
        people = [self.pick(*self.people, "game.leader") for _ in range(2)]
        return f"{action}({people[0]}, {people[1]}, floor({self.number(0)}))"


def game(random, choices=1):
    """A ruleset (as JSON, which is YAML) and a question to ask of it."""

    def writer(people=("who", "other"), numbers=("n0",), calls=()):
        made = Writer(random, endless_dice=False, people=people, calls=calls, choices=choices)
        made.names["number"] += numbers
        return made

    def pair(made, depth):
        return f"pair({made.pick(*made.people)}, floor({made.number(0)})).{made.pick('a', 'b')}"

    params = {"who": "character", "other": "character", "n0": "int"}
    rule = writer(["who"], ["n0", "x"])
    ruleset = {
        "format": 1,
        "rules": {
            "pair": {
                "params": {"who": "character", "n0": "int"},
                "let": {"x": writer(["who"]).number(1)},
                "cases": [{"when": rule.truth(0), "then": rule.record(0)}, {"otherwise": {"a": "x", "b": "n0"}}],
            }
        },
        "sheet": {
            "fields": {
                "hp": {"type": "-9..9", "default": 1},
                "tally": {"type": "0..", "default": 0},
                "luck": {"type": "0..3", "default": 2},
                "motto": {"type": "text", "default": "a"},
                "marks": {"type": "list of int", "default": []},
                "stats": {"type": "int", "per": ["a", "b"], "default": 0},
            },
            "always": {"sane": random.choice(["true", "true", "who.hp > -3"])},
        },
        "game": {"fields": {"round": {"type": "0..", "default": 0}, "leader": "character"}},
        "actions": {
            "inner": {"params": params, "do": writer(calls=[pair]).block(1, []), "result": writer().number(0)},
            "outer": {"params": params, "do": writer(calls=[pair]).block(2, ["inner"]), "result": writer().number(0)},
        },
        "triggers": {
            "early": {"before": "inner", "when": writer().truth(-1), "do": [random.choice(["n0 += 1", "who = other"])]},
            "late": {"after": "inner", "when": writer(numbers=["result"]).truth(-1), "do": writer().block(0, [])},
        },
    }
    asker = writer(CAST, ())
    start = asker.action_call(random.choice(["inner", "outer", "outer"]))
    asker.names["number"].append("got")
    question = random.choice([asker.number, asker.number, asker.items, asker.record])(0)
    question = random.choice([question, question, question, f"[Ana.motto, Bo.motto, {question}]"])
    return json.dumps(ruleset, indent=1), f"got = {random.choice(['', 'Ana.hp + '])}{start}; {question}"


class RuleWriter(Writer):
    """Rules with typed parameters, which often have holes, and guard against them by just enough or too little."""

    def __init__(self, random):
        super().__init__(random, endless_dice=False)
        self.names["number"] += ["n", "n", "m"]

    def risky(self):
        def near():
            return self.pick("n", "n", "m", f"n {self.pick('+', '-')} {self.small()}", "n / 2", "n + 1d2", "n * m")

        return self.pick(
            lambda: f"6 / ({near()})",
            lambda: f"rungs({near()}).level",
            lambda: f"[4, 5, 6][{near()}]",
            lambda: f"({near()})d2",
            lambda: f"1d({near()})",
            lambda: f"2d2kh({near()})",
            lambda: f"sum(take([1, 2], {near()}))",
            lambda: f"power({near()}, {self.pick('-1', 'm', '2')})",
            lambda: f"log({near()})",
            lambda: f"small({near()})",
            lambda: f"max([k for k in 1..2 if k < {near()}])",
            lambda: f"len(1..{near()})",
            lambda: self.pick("maybe + 1", "cells[row] + 1", "costs[row]", "abs(maybe)", "sum(values(cells))"),
            lambda: f"(if n > 0 then record(a=1) else record({self.pick('a', 'b')}=2)).a",
            lambda: self.number(1),
        )

    def guard(self):
        return self.pick(
            *[lambda: f"{self.pick('n', 'n', 'm')} {self.sign()} {self.pick(self.small, self.small, 'm', '1/2')}"] * 4,
            lambda: f"{self.small()} {self.sign()} n",
            lambda: f"not ({self.guard()})",
            lambda: f"({self.guard()} {self.pick('and', 'or')} {self.guard()})",
            lambda: f"maybe {self.pick('==', '!=')} none",
        )

    def ruleset(self):
        low = self.pick(-1, 0, 0, 1, 1)
        rule = {
            "params": {
                "n": f"{low}..{low + self.pick(1, 2, 3)}",
                "m": self.pick("1..2", "0..1"),
                "maybe": {"type": "1..1", "default": "none"},
                "row": "cells",
            }
        }
        guarded = f"if {self.guard()} then {self.risky()} else {self.pick('0', '0', self.risky)}"
        cases = [{"when": self.guard(), "then": self.pick("1", self.risky)} for _ in range(2)]
        rule |= self.pick({"result": guarded}, {"result": guarded}, {"result": self.risky()}, {"cases": cases})
        return json.dumps(
            {
                "format": 1,
                "tables": {
                    "cells": {"x": 1, "y": self.pick(2, "soft")},
                    "costs": self.pick({"x": 1}, {"x": 1, "y": 2}),
                },
                "ladders": {"rungs": {"Lo": {"range": "0-1", "level": 0}, "Hi": {"range": "2-4", "level": 1}}},
                "rules": {"small": {"params": {"k": "0..2"}, "result": "k"}, "tried": rule},
            }
        ).replace('"none"', "none")
