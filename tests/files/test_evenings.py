"""Random evenings of plays, hand edits and undos, against a model that is a dict of values and a stack of plays."""

import copy
import json
import random
import re

import pytest
import yaml

from dicewright.core.spans import Source
from dicewright.core.text import Text
from dicewright.game.patching import Update, patch
from dicewright.loading.reader import parse_document
from saved_games import HEAD, Table, sheets

NUMBERS = {"wounds": 0, "coins": 0, "stats.Might": 0, "stats.Wit": 0, "memo.a": 0, "memo.b": 0}
BLANK = NUMBERS | {"gear": []}
START = {
    "format": 1,
    "ruleset": "crew.yaml",
    "characters": {"Ana": {"wounds": 1, "gear": ["p", "q", "r"]}, "Bo": {"stats": {"Wit": 1}}, "Cy": {}},
}
LAYOUTS = {
    "blocks": yaml.dump(START, sort_keys=False).replace("Cy: {}", "Cy:"),
    "spaced": HEAD + "\ncharacters:\n  Ana:\n    gear: [p, q]\n\n  Bo:\n\n  Cy:\n    wounds: 1\n\ngame:\n",
    "brackets on lines": HEAD
    + "characters: {\n  Ana: {gear: [\n    p,\n    q\n  ]},\n  Bo: {},\n  Cy: {wounds: 1}\n}\n",
    "mixed": yaml.dump(START, sort_keys=False, default_flow_style=None, indent=4),
    "flow": HEAD + sheets("Ana: {wounds: 1, gear: [p, q, r]}\nBo: {stats: {Wit: 1}}\nCy: {}").rstrip(),
    "shared": HEAD + sheets("Ana: &a\n  gear: &g [p, q]\nBo: *a\nCy: {<<: *a, wounds: 1}"),
    "json": json.dumps(START, indent=2),
}


def values_in(text):
    """Read by another parser."""
    found = {}
    for name, sheet in (yaml.safe_load(text)["characters"] or {}).items():
        found[name] = copy.deepcopy(BLANK)
        for key, value in (sheet or {}).items():
            is_record = key in ("stats", "memo")
            found[name] |= (
                {f"{key}.{inner}": item for inner, item in (value or {}).items()} if is_record else {key: value}
            )
    return found


class Evening:
    def __init__(self, layout, seed):
        self.random, self.as_json = random.Random(seed), layout == "json"
        self.newline = self.random.choice(["\n", "\r\n"])
        self.table = Table(LAYOUTS[layout].replace("\n", self.newline), "")
        self.values = values_in(self.table.text)
        self.plays = []  # the values before and after each, and the texts
        self.comments = set()
        self.count = 0

    def change(self):
        """Changes the model, and gives the place with its new value."""
        self.count += 1
        name, field = self.random.choice(list(self.values)), self.random.choice([*NUMBERS, "gear", "gear"])
        new = list(self.values[name]["gear"]) if field == "gear" else self.random.randrange(3)
        if field == "gear" and new and self.random.random() < 0.4:
            new.pop(self.random.randrange(len(new)))
        elif field == "gear":
            new.insert(self.random.randint(0, len(new)), f"g{self.count}")
        self.values[name][field] = new
        return name, field, new

    def play(self):
        before, text = copy.deepcopy(self.values), self.table.text
        changes = [self.change() for _ in range(self.random.randint(1, 3))]
        self.table.play("; ".join(f"{name.replace(' ', '_')}.{field} = {new!r}" for name, field, new in changes))
        self.record(before, text)

    def arrive_or_leave(self):
        before, text = copy.deepcopy(self.values), self.table.text
        self.count += 1
        if len(self.values) > 1 and self.random.random() < 0.5:
            del self.values[name := self.random.choice(list(self.values))]
            self.table.play(f"remove({name})")
        else:
            self.values[name := f"N{self.count}"] = copy.deepcopy(BLANK) | {"wounds": 1}
            self.table.play(f"create(Orc, name='{name}')")
        self.record(before, text)

    def record(self, before, text):
        self.plays.append((before, copy.deepcopy(self.values), text, self.table.text))
        self.comments = {comment for comment in self.comments if comment in self.table.text}

    def edit(self):
        name, field, new = self.change()
        update = Update(("characters", name, *field.split(".")), tuple(map(Text, new)) if field == "gear" else new)
        self.table.files["g.yaml"] = patch(parse_document(Source("g", self.table.text)), [update]).root.span.source.text
        self.comments = {comment for comment in self.comments if comment in self.table.text}

    def comment(self):
        self.count += 1
        lines, comment = self.table.text.split(self.newline), f"# note {self.count}."
        place = self.random.randrange(len(lines))
        if self.as_json:
            lines[place] += " "
        elif "#" in lines[place] or self.random.random() < 0.4:
            lines.insert(place, re.match(" *", lines[place])[0] + comment)
        else:
            lines[place] += f"  {comment}"
        self.comments |= set() if self.as_json else {comment}
        self.table.files["g.yaml"] = self.newline.join(lines)

    def expected(self, before, after):
        """The values after an undo, or None at a conflict, and whether a list was edited where the play changed it."""
        result, is_doubtful = copy.deepcopy(self.values), False
        for name in before | after:
            old, played, now = before.get(name), after.get(name), self.values.get(name)
            if old == played or now == old:
                continue
            if now == played:
                result[name] = copy.deepcopy(old)
                continue
            if None in (old, played, now):
                return None, False
            for field in NUMBERS:
                if old[field] != played[field]:
                    if now[field] not in (old[field], played[field]):
                        return None, False
                    result[name][field] = old[field]
            added, taken = set(played["gear"]) - set(old["gear"]), set(old["gear"]) - set(played["gear"])
            is_doubtful |= not added <= set(now["gear"])
            result[name]["gear"] = list((set(now["gear"]) - added) | taken)
        return {name: sheet for name, sheet in result.items() if sheet}, is_doubtful

    def undo(self):
        if not self.plays:
            return
        before, after, old_text, played_text = self.plays[-1]
        expected, is_doubtful = self.expected(before, after)
        text = self.table.text
        if expected is None:
            self.table.refusal()
            return
        try:
            self.table.undo()
        except Exception:
            if not is_doubtful:
                raise
            assert ".gear" in self.table.refusal().message
            return
        self.plays.pop()
        if text == played_text:
            assert self.table.text == old_text
        found = values_in(self.table.text)
        assert unordered(found) == unordered(expected)
        for name in found.keys() & self.values.keys():  # what was there keeps its order
            kept = [item for item in found[name]["gear"] if item in self.values[name]["gear"]]
            assert kept == [item for item in self.values[name]["gear"] if item in kept]
        self.values = found


def unordered(values):
    return {name: sheet | {"gear": sorted(sheet["gear"])} for name, sheet in values.items()}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_edit_is_lost(layout, seed):
    evening = Evening(layout, f"{layout} {seed}")
    steps = [evening.play, evening.arrive_or_leave, evening.edit, *[evening.comment, evening.undo] * 2]
    for step in [*evening.random.choices(steps, k=24), *[evening.undo] * 6]:
        step()
        text = evening.table.text
        assert values_in(text) == evening.values
        assert all(text.count(comment) == 1 for comment in evening.comments), text
        assert set(re.findall(r"\r?\n", text)) == {evening.newline}
        assert not evening.as_json or json.loads(text)
