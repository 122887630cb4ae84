"""A save changes the changed values, and nothing else."""

import json
from fractions import Fraction

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dicewright.core.problems import Fault
from dicewright.core.spans import Source
from dicewright.core.text import Text
from dicewright.core.values import FALSE, TRUE, Character, Record, identity
from dicewright.game.deltas import Differ
from dicewright.game.editing import Editor
from dicewright.game.patching import Update, patch
from dicewright.loading.reader import parse_document, parse_yaml


def value(data):
    if isinstance(data, bool):
        return TRUE if data else FALSE
    if isinstance(data, dict):
        return Record.of({value(key): value(item) for key, item in data.items()})
    if isinstance(data, list):
        return tuple(map(value, data))
    return Text(data) if isinstance(data, str) else data


def updated(text, updates):
    return patch(parse_document(Source("f.yaml", text)), updates).root.span.source.text


def patched(text, changes):
    return updated(text, [Update(tuple(path.split(".")), value(new)) for path, new in changes.items()])


def meaning(text):
    root, faults = parse_yaml(Source("f.yaml", text))
    assert not faults
    return Differ().data(root)


CASES = {
    "a scalar": ("# top\nOld Tom:  {hp:   08}  # c\n", {"old_tom.HP": 2}, "# top\nOld Tom:  {hp:   2}  # c\n"),
    "the same value": ("a: 08\nb: 'x'\n", {"a": 8, "b": "x"}, "a: 08\nb: 'x'\n"),
    "another spelling": ("a: long-Spear\n", {"a": "Long spear"}, "a: Long spear\n"),
    "dashes in a list": ("a: [A, '-1']\n", {"a": ["A-", "1"]}, "a: [\"A-\", '1']\n"),
    "a spelling deep down": ("a: [{B: [x]}, y]\n", {"a": [{"b": ["X"]}, "y"]}, "a: [{B: [X]}, y]\n"),
    "spellings that swap": ("a:\n- x  # 1\n- X  # 2\n", {"a": ["X", "x"]}, "a:\n- X  # 2\n- x  # 1\n"),
    "a key spelled otherwise": ("a: {Old Tom: 1}\n", {"a": {"old_tom": 1}}, "a: {Old Tom: 1}\n"),
    "a block's comment": ("a: |  # c\n  x\n  # y\nb: 1\n", {"a": "z"}, "a: z  # c\nb: 1\n"),
    "a folded block's comment": ("a:\n- >2- # c\n   x\n- y", {"a": ["z", "y"]}, "a:\n- z # c\n- y"),
    "an empty block's comment": ("a: |+  # c\nb: 1\n", {"a": "z"}, "a: z  # c\nb: 1\n"),
    "a block that becomes a list": ("a: &s |  # c\n  x\nb: 1\n", {"a": [1]}, "a:  # c\n  - 1\nb: 1\n"),
    "a block's comment at an alias": ("a: &s |  # c\n  x\nb: *s\n", {"b": "z"}, "a: &s |  # c\n  x\nb: z\n"),
    "a comment after an anchor": ("a: &s  # c\n  1\nb: *s\n", {"a": 2}, "a:  # c\n  2\nb: 1\n"),
    "number keys": ("-1: a\n01: b\n'2': c\n", {"1": "x", "2": "y"}, "-1: a\n01: x\n'2': y\n"),
    "quotes and decimals": ("a: 'x'\nb: 2.5\n", {"a": "it's", "b": Fraction(-1, 4)}, "a: 'it''s'\nb: -0.25\n"),
    "a new key": ("a:\n  b: 1  # c\n\n# d\ne: 1\n", {"a.New": 2}, "a:\n  b: 1  # c\n  New: 2\n\n# d\ne: 1\n"),
    "new parents": ("a:\n    b: 1", {"a.c.d": 2, "a.c.e": 3}, "a:\n    b: 1\n    c:\n        d: 2\n        e: 3"),
    "inner before outer": ("a:\n  b:\n", {"c": 1, "a.d": 2, "a.b": 3}, "a:\n  b: 3\n  d: 2\nc: 1\n"),
    "empty braces": ("a: {}  # c\n", {"a.b.c": 1, "a.d": [1]}, "a: {b: {c: 1}, d: [1]}  # c\n"),
    "nothing": ("a:  # c\nb: ~\n", {"a.x": 1, "b.y": [1]}, "a:  # c\n  x: 1\nb:\n  y:\n    - 1\n"),
    "nothing in braces": ("a: {b: , c}\n", {"a.b": 1, "a.c": 2}, "a: {b: 1 , c: 2}\n"),
    "braces over lines": ("a: {\n  b: 1  # c\n}\n", {"a.d": 2}, "a: {\n  b: 1,  # c\n  d: 2\n}\n"),
    "a block of text": ("a: |\n  x\n  y\n\nb: 1\n", {"a": "z"}, "a: z\n\nb: 1\n"),
    "lines of text": (
        "a: x  # c\nb:",
        {"a": "y\n\n z", "b.c": "u\nv"},
        "a: |-  # c\n  y\n\n   z\nb:\n  c: |-\n    u\n    v",
    ),
    "more lines": ("a: |\n  x\n  y\n\nb: 1\n", {"a": "x\ny\n# z"}, "a: |-\n  x\n  y\n  # z\n\nb: 1\n"),
    "lines above a comment": ("a: x\n   # c\nb: {}", {"a": "y\nz"}, 'a: "y\\nz"\n   # c\nb: {}'),
    "lines between braces": ("a: {}\n", {"a.b": "y\nz"}, 'a: {b: "y\\nz"}\n'),
    "typography": ("a:\xa0“x”\n\u200bb:\n\xa0 – 1\n", {"b": [1, 2]}, "a:\xa0“x”\n\u200bb:\n\xa0 – 1\n  - 2\n"),
    "flow items": ("a: [ 01, 2,3 ]\nb: [1, 2]\n", {"a": [0, 1, 2], "b": [2, 3]}, "a: [ 0, 01, 2 ]\nb: [2, 3]\n"),
    "flow items on lines": ("a: [\n  1,  # x\n  2,  # y\n]\n", {"a": [2, 3]}, "a: [\n  2,  # y\n  3,\n]\n"),
    "block items": ("a:\n- x  # 1\n# 2\n- y  # 3\n- z", {"a": ["y", "z", "w"]}, "a:\n# 2\n- y  # 3\n- z\n- w"),
    "a moved item": ("a:\n- x\n- y\n# 1\n- z  # 2\n", {"a": ["z", "x", "y"]}, "a:\n# 1\n- z  # 2\n- x\n- y\n"),
    "an emptied list": ("a:  # c\n  - 1\n  # d\n  - 2\nb: 1\n", {"a": []}, "a: []  # c\n  # d\nb: 1\n"),
    "records in blocks": (
        "a:\n  - n: 1  # x\n    p: u\n  - n: 2  # y\n    p: v\n",
        {"a": [{"n": 1, "p": "u"}, {"n": 9, "p": "w"}, {"n": 3, "p": "v"}]},
        "a:\n  - n: 1  # x\n    p: u\n  - n: 9\n    p: w\n  - n: 3  # y\n    p: v\n",
    ),
    "an alias": ("a: &s {x: 1, y: 2}\nb: *s  # c\n", {"b.x": 5}, "a: &s {x: 1, y: 2}\nb: {x: 5, y: 2}  # c\n"),
    "an anchor": ("a: &s\n  x: 1\nb: *s  # c\n", {"a.x": 5}, "a: &s\n  x: 5\nb:  # c\n  x: 1\n"),
    "a key after an alias": ("a: &s\n- 1\nb: *s", {"a": [2], "c": 3}, "a: &s\n- 2\nb:\n- 1\nc: 3"),
    "an anchor on a scalar": ("a: &s 1\nb: [*s]\n", {"a": 5}, "a: 5\nb: [1]\n"),
    "an anchor on nothing": ("a: &s\nb: *s\n", {"b.x": 5}, "a:\nb:\n  x: 5\n"),
    "an untouched anchor": ("a: {p: &p [1], x: 1}\nb: *p\n", {"a.x": 2}, "a: {p: &p [1], x: 2}\nb: *p\n"),
    "a merged key": (
        "a: &s {p: {x: 1, y: 2}}\nb: {<<: *s}\n",
        {"b.p.x": 5},
        "a: &s {p: {x: 1, y: 2}}\nb: {<<: *s, p: {x: 5, y: 2}}\n",
    ),
    "a merged anchor": ("a: &s {x: 1}\nb:\n  <<: *s\n", {"a.y": 5}, "a: &s {x: 1, y: 5}\nb:\n  <<: {x: 1}\n"),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("before", "changes", "after"), CASES.values(), ids=CASES)
def test_only_the_change_is_written(before, changes, after, newline):
    assert patched(before.replace("\n", newline), changes) == after.replace("\n", newline)


def test_items_are_compared_as_they_were_read():
    old = [{"rank": 2, "used": False}, {"rank": 3, "used": False}]
    new = [{"rank": 3, "used": False}, {"rank": 2, "used": True}]
    text = "a:\n  - {rank: Good}  # x\n  - {rank: Great}  # y\n"
    change = Update(("a",), value([new[1], new[0]]), value(old))
    assert updated(text, [change]) == text.replace("Good", "Good, used: true")


def test_a_word_that_was_read_as_declared_keeps_its_spelling():
    update = Update(("a",), value(["Long spear", "Axe"]), value(["Long spear"]))
    assert updated("a: [long-Spear]", [update]) == "a: [long-Spear, Axe]"


def test_a_character_is_written_as_its_name():
    assert (
        patched("a: none", {"a": [Character(Text("Old Tom"), ("character",), 0, {}), None]})
        == "a:\n  - Old Tom\n  - none"
    )


@pytest.mark.parametrize(
    "text",
    ["08", "true", "None", "null", "~", "a: b", "a #b", "", " a", "a\nb", "\x07\x85\xa0\u200b", "“a”", "<<", "a,b"],
)
def test_text_reads_back_exactly(text):
    saved = meaning(patched("a: 1\nb: [1]\n", {"a": text, "b": [{text: text}]}))
    ((key, item),) = saved.get(Text("b"))[0].items()
    assert saved.get(Text("a")).shown == key.shown == item.shown == text


def test_a_wrong_edit_is_never_given_out(monkeypatch):
    monkeypatch.setattr(Editor, "edited", lambda *_: "a: 2\nb: 2\n")
    with pytest.raises(Fault) as caught:
        patched("a: 1\nb: 1\n", {"a": 2})
    assert caught.value.code == "cannot-save"


KEYS = st.sampled_from(["a", "b", "c", "long key"])
DATA = st.recursive(
    st.integers(0, 3)
    | st.booleans()
    | st.sampled_from(["x", "X", "x-", "y z", "y-z", "a: b", "08", "two\nlines", "é"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


def changed(data, path, new):
    if not path:
        return new
    fields = data if isinstance(data, dict) else {}
    return fields | {path[0]: changed(fields.get(path[0]), path[1:], new)}


class Quoting(yaml.SafeDumper):
    """Quotes `08`, which PyYAML alone takes for text."""


Quoting.add_representer(str, lambda dumper, s: dumper.represent_scalar("tag:yaml.org,2002:str", s, "'" * (s == "08")))


@settings(max_examples=200, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    parts=st.tuples(DATA, DATA),
    changes=st.lists(st.tuples(st.lists(KEYS, min_size=1, max_size=3), DATA), min_size=1, max_size=3),
    flow=st.sampled_from([True, False, None]),
    width=st.sampled_from([12, 80]),
    newline=st.sampled_from(["\n", "\r\n"]),
)
def test_any_change_reads_back(parts, changes, flow, width, newline):
    first, second = parts
    data = {"a": first, "b": {"a": first, "b": second}, "c": [second, first]}  # what is shared gets an anchor
    text = "# top\n" + yaml.dump(data, Dumper=Quoting, default_flow_style=flow, width=width) + "# end"
    for path, new in changes:
        data = changed(data, path, new)
    saved = updated(text.replace("\n", newline), [Update(tuple(path), value(new)) for path, new in changes])
    assert identity(meaning(saved)) == identity(value(data))
    assert saved.startswith("# top" + newline)
    assert saved.endswith(newline + "# end")


JSON_LAYOUTS = [
    {},
    {"separators": (",", ":")},
    {"indent": 2},
    {"indent": 4, "separators": (",", " : ")},
    {"indent": "\t"},
]
JSON_DATA = st.recursive(
    st.none()
    | st.integers(-1, 3)
    | st.booleans()
    | st.sampled_from(["x", "X", 'a: "b"', "08", "\n\\", "é🎲", "[", ""]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=300)
@given(
    parts=st.tuples(JSON_DATA, JSON_DATA),
    changes=st.lists(st.tuples(st.lists(KEYS, min_size=1, max_size=3), JSON_DATA), min_size=1, max_size=3),
    layout=st.sampled_from(JSON_LAYOUTS),
    newline=st.sampled_from(["\n", "\r\n"]),
)
def test_json_is_saved_as_its_own_writer_would(parts, changes, layout, newline):
    def written(data):
        return json.dumps(data, ensure_ascii=False, **layout).replace("\n", newline)

    data = dict(zip("ab", parts, strict=True))
    text = written(data)
    for path, new in changes:
        data = changed(data, path, new)
    saved = updated(text, [Update(tuple(path), value(new)) for path, new in changes])
    assert json.dumps(json.loads(saved), sort_keys=True) == json.dumps(data, sort_keys=True)
    assert saved == written(json.loads(saved))


def test_json_that_was_laid_out_by_hand():
    before = '{\n  "a": {"x": 1.50},\n  "b": {}\n}\n'
    after = '{\n  "a": {"x": 1.50, "y": 0.25},\n  "b": {"z": ["\\u200b"]},\n  "c": {"d": null}\n}\n'
    assert patched(before, {"a.y": Fraction(1, 4), "b.z": ["\u200b"], "c.d": None}) == after


@pytest.mark.parametrize("new", [Fraction(1, 3), {1: 2}])
def test_what_json_cannot_hold_is_refused(new):
    with pytest.raises(Fault, match="written as JSON"):
        patched('{"a": 1}', {"a": new})
