"""Values as expressions that mean just those values, whatever else has their names in a world."""

from dicewright.core.display import show, spell
from dicewright.core.text import Text
from dicewright.core.values import Character, Value
from dicewright.evaluation.world import World
from dicewright.language.types import find_character


def quoted(text: str) -> str:
    """The language has no escapes, so a text with both kinds of quote is joined from pieces."""
    if "'" not in text or '"' not in text:
        return spell(Text(text))
    pieces = ", ".join(f"'{piece}'" for piece in text.split("'"))
    return f"""join([{pieces}], "'")"""


def spelled(world: World, value: Value) -> str:
    """A word or a sheet needs its quotes if something else goes by its bare name."""
    bare, model = spell(value), world.rules.model
    if not isinstance(value, Text | Character):
        return bare
    is_shadowed = bare in model.tables or bare in model.options or bare in ("game", "characters")
    if is_shadowed or not bare.isidentifier() or find_character(world.sheets, value):
        return quoted(show(value))
    return bare
