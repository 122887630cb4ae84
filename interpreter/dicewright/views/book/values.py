"""Puts declared types into plain words. No list is ever cut short."""

from markupsafe import Markup, escape

from dicewright.core.display import show
from dicewright.language import types
from dicewright.language.kinds import INF
from dicewright.language.ladders import describe_range
from dicewright.views.book.names import Names, joined
from dicewright.views.labels import as_label


def type_words(type: types.Type, names: Names) -> Markup:
    """With a link in the place of a table's rows."""
    match type:
        case types.OptionalType():
            return Markup("{}, or none").format(type_words(type.inner, names))
        case types.ChoiceType():
            words = list(map(show, type.choices))
            table = names.table_of(words)
            return Markup("one of the {}").format(names.link(table)) if table else joined(words, "or")
        case types.TruthType():
            return Markup("yes or no")
        case types.ListType():
            size = "" if (type.fewest, type.most) == (0, INF) else f" of {describe_range(type.fewest, type.most)}"
            item = type_words(type.item, names)
            if not size and item.startswith("one of the "):
                return Markup("any") + item.removeprefix(Markup("one"))
            return Markup("a list{}, each {}").format(size, item)
        case types.RecordType(per=True) if type.fields:
            words = list(map(show, type.fields))
            table = names.table_of(words)
            keys = Markup("the {}").format(names.link(table)) if table else joined(words)
            return Markup("{}, for each of {}").format(type_words(next(iter(type.fields.values())).type, names), keys)
        case types.RecordType():
            parts = (
                Markup("<var>{}</var> ({})").format(as_label(show(key)), type_words(field.type, names))
                for key, field in type.fields.items()
            )
            return Markup("made up of {}").format(joined(parts))
        case types.NumberType() if type.names:
            bare = types.NumberType(type.low, type.high, whole=type.whole, above=type.above)
            if table := names.table_of(map(show, type.names)):
                return Markup("{}, or one of the {}").format(bare.description, names.link(table))
            named = (f"{show(word)} is {number}" for word, number in type.names.items())
            return Markup("{} ({})").format(bare.description, joined(named))
    return escape(type.description)
