"""How each built-in function is called, and what it gives. The functions' table in docs/language.md says the same."""

from typing import NamedTuple


class BuiltinHelp(NamedTuple):
    """Each of the `parameters` is written as in the manual: `list`, `n=1`, or `…` for any number more."""

    name: str
    parameters: tuple[str, ...]
    doc: str

    @property
    def label(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"


_PARAMETERS_AND_DOCS: dict[str, tuple[tuple[str, ...], str]] = {
    "abs": (("number",), "The number without its sign."),
    "floor": (("number",), "The number, rounded down."),
    "ceil": (("number",), "The number, rounded up."),
    "round": (("number",), "The nearest whole number, with halves going up."),
    "sign": (("number",), "-1, 0 or 1, as the number is negative, zero or positive."),
    "clamp": (("number", "low", "high"), "The number, held between two limits."),
    "power": (("number", "exponent"), "The number to a whole power."),
    "log": (("number", "base=2"), "The logarithm, rounded down."),
    "min": (("…",), "The least of one list, or of several values."),
    "max": (("…",), "The greatest of one list, or of several values."),
    "sum": (("list",), "The total of numbers, or of records field by field."),
    "len": (("list",), "How many items the list has."),
    "count": (("dice", "test"), "How many dice or items pass a test or equal a value, or how many conditions hold."),
    "any": (("list",), "Whether at least one condition holds."),
    "all": (("list",), "Whether no condition fails."),
    "first": (("list",), "The first item, or none."),
    "last": (("list",), "The last item, or none."),
    "index": (("list", "item"), "The item's first place, counting from 0, or none."),
    "join": (("list", 'between=", "'), "The items as one text."),
    "faces": (("dice",), "The kept dice, lowest first."),
    "sets": (("dice",), "The groups of two or more equal dice or items, each with its size and face."),
    "runs": (("dice",), "The unbroken runs of two or more numbers or words, each with its size, low and high."),
    "roll": (("dice",), "Rolls a formula, afresh each time."),
    "draw": (("list", "n"), "One item at random, or with n a list of so many, drawn without replacement."),
    "create": (("what", "…"), "Adds a sheet to the game, from a template, a kind or another sheet."),
    "remove": (("who",), "Takes a sheet out of the game."),
    "every": (("kind",), "The sheets of a kind that are in the game."),
    "choose": (("options", "ask=none"), "A player's decision: the first option, unless someone answers."),
    "mean": (("value",), "The exact average of a roll. It rolls nothing."),
    "chance": (("condition",), "The exact chance that a condition holds. It rolls nothing."),
    "sort": (("list", "by=none"), "The list, lowest first. by is a field's name, or a list of one key for each item."),
    "highest": (("list", "n=1"), "The n highest items, lowest first."),
    "lowest": (("list", "n=1"), "The n lowest items, lowest first."),
    "take": (("list", "n"), "The first n items."),
    "skip": (("list", "n"), "All but the first n items."),
    "reverse": (("list",), "The list, back to front."),
    "unique": (("list",), "The list without repeats."),
    "without": (("list", "item"), "The list with the first such item taken out."),
    "flatten": (("list",), "A list of lists as one list."),
    "next": (("word",), "The word that follows this one in its order. The last stays put."),
    "previous": (("word",), "The word that comes before this one in its order. The first stays put."),
    "record": (("name=value", "…"), "A record with these fields."),
    "values": (("record",), "The values of a record or table."),
    "copies": (("table",), "Each key as many times as its number: a deck, a bag or a loaded die."),
    "merge": (("…",), "Several records as one, the later ones winning."),
}
BUILTINS = {name: BuiltinHelp(name, *described) for name, described in _PARAMETERS_AND_DOCS.items()}


def builtin_help(name: str) -> BuiltinHelp | None:
    return BUILTINS.get(name)
