"""Functions that find patterns in a pool of dice or a hand of cards. The order of the list plays no part."""

from itertools import groupby

from dicewright.core.catalogue.collections import no_runs_among
from dicewright.core.display import spell
from dicewright.core.text import Text, common_scale
from dicewright.core.values import Items, Shape, Value, sort_of
from dicewright.language import kinds, risks
from dicewright.language.comparisons import ascending, groups
from dicewright.language.functions.registry import function
from dicewright.language.kinds import Kind
from dicewright.language.operands import as_list, as_whole, found
from dicewright.language.risks import Risks

SET_OF_FACES = Shape([Text("size"), Text("face")])
RUN_OF_FACES = Shape([Text("size"), Text("low"), Text("high")])


def _patterns_kind(shape: Shape, pool: Kind, face: Kind) -> Kind:
    most = pool.length()[1]
    fields = [kinds.number(2, max(2, most)), *[face] * (len(shape.keys) - 1)]
    return kinds.list_of(
        kinds.record_of(zip(shape.keys, fields, strict=True)), 0, most if most == kinds.INF else most // 2
    )


def _representative(group: list[Value]) -> Value:
    """One of some equal items, whatever their order: they may be 1 and true, or two spellings of a word."""
    distinct = set(group)
    return group[0] if len(distinct) == 1 else min(distinct, key=lambda item: (sort_of(item), spell(item)))


@function(
    "sets",
    lambda dice: _patterns_kind(SET_OF_FACES, dice, dice.members()),
    lambda dice: risks.sorting(dice.members()),
    dice="list",
)
def sets(dice: Value) -> Items:
    """The largest first, then the highest."""
    items = as_list(dice)
    numbers = [item for item in items if type(item) is int]
    if len(numbers) == len(items):  # odds ask this of every way in which a pool can fall
        sized = [(len(list(group)), face) for face, group in groupby(sorted(numbers))]
        return tuple([SET_OF_FACES.record(each) for each in sorted(sized, reverse=True) if each[0] > 1])
    matched = [(len(group), _representative(group)) for group in groups(items).values() if len(group) > 1]
    highest_first = [matched[place] for place in reversed(ascending([face for _, face in matched]))]
    return tuple(map(SET_OF_FACES.record, sorted(highest_first, key=lambda each: -each[0])))


def _runs_kind(dice: Kind) -> Kind:
    items = dice.members()
    if not items.may_be("number", "truth", "text"):
        raise no_runs_among(items.found())
    if items.unknown:
        return _patterns_kind(RUN_OF_FACES, dice, items)
    numbers = kinds.number(*items.interval()[:2]) if items.may_be("number", "truth") else kinds.NOTHING
    words = Kind(words=items.words, any_text=items.any_text, declared=items.declared)
    return _patterns_kind(RUN_OF_FACES, dice, kinds.join([numbers, words]))


def _runs_risks(dice: Kind) -> Risks:
    items = dice.members()
    if "text" not in items.sorts():
        return risks.as_whole(items)
    return risks.ordering(items, items) | risks.unless(items.is_only("text"), "text-in-arithmetic")


def by_rank(items: Items) -> dict[int, Value]:
    """The distinct faces. A word's rank is its place among its choices."""
    words = [item for item in items if type(item) is Text]
    if not words or len(words) < len(items):
        return {rank: rank for rank in map(as_whole, items)}
    scale = common_scale(sorted(set(words), key=spell))
    if scale is None:
        raise no_runs_among(found(items))
    spellings = groups(items).values()
    return {scale.ranks[word.key]: word for word in map(_representative, spellings) if type(word) is Text}


@function("runs", _runs_kind, _runs_risks, dice="list")
def runs(dice: Value) -> Items:
    """The longest first, then the highest."""
    faces = by_rank(as_list(dice))
    # Down an unbroken run, the rank falls as fast as the place in the list rises.
    stretches = groupby(enumerate(sorted(faces, reverse=True)), key=sum)
    falling = [[rank for _, rank in stretch] for _, stretch in stretches]
    longest_first = sorted((ranks for ranks in falling if len(ranks) > 1), key=len, reverse=True)
    return tuple(RUN_OF_FACES.record([len(ranks), faces[ranks[-1]], faces[ranks[0]]]) for ranks in longest_first)
