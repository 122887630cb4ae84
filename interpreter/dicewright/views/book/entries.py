"""What the page says about each definition."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from markupsafe import Markup, escape

from dicewright.api.boundary import to_python
from dicewright.api.definitions import Definition, Parameter
from dicewright.api.outlines import Outline, address_of
from dicewright.api.worked_examples import WorkedExample
from dicewright.core.display import show
from dicewright.core.text import Text, fold
from dicewright.core.values import KeyMap
from dicewright.language import types
from dicewright.loading.model import Template
from dicewright.views.book.contents import Arrangement
from dicewright.views.book.examples import Telling, telling_of
from dicewright.views.book.grids import Grid, grid_of
from dicewright.views.book.names import Names, heading, is_nameless, joined
from dicewright.views.book.phrases import Phraser
from dicewright.views.book.steps import Line, lines_of, moment
from dicewright.views.book.values import type_words
from dicewright.views.labels import as_label, plain


class Given(NamedTuple):
    """A parameter, or the value of an option, type or field."""

    name: Markup
    type: Markup
    default: Markup | None
    doc: str | None


class Article(NamedTuple):
    definition: Definition
    anchor: str
    title: str
    is_nameless: bool
    facts: Markup  # what stands beside the author's sentences, such as a template's values
    given: list[Given]
    lines: list[Line]
    helpers: list[Definition]  # those that its lines name
    grid: Grid | None
    example: Telling | None
    users: Markup
    words: list[tuple[Markup, Markup]]  # a type's choices that rules name, each with those rules
    moment: Markup  # of a trigger
    is_before: bool
    triggers: list["Article"]  # that stand here in full
    visitors: list["Article"]  # the triggers that run with it too, and stand elsewhere


class ArticleWriter:
    def __init__(
        self, contents: Arrangement, names: Names, examples: Mapping[str, WorkedExample], templates: KeyMap[Template]
    ) -> None:
        self.contents, self.names, self.examples, self.templates = contents, names, examples, templates

    def entry(self, definition: Definition) -> Article:
        contents, names, address = self.contents, self.names, address_of(definition)
        outline = contents.outlines[address]
        is_called = definition.section in ("rules", "actions", "random_tables")
        example = self.examples.get(definition.name) if is_called else None
        triggers = list(map(self.entry, contents.triggers.get(address, ())))
        choices = definition.parameters[0].values if definition.section == "types" else None
        words: dict[Markup, list[str]] = {}  # by their users
        for word in (each for each in choices or () if isinstance(each, str)):
            words.setdefault(self._users_of_word(word), []).append(word)
        return Article(
            definition=definition,
            anchor=names.anchor(definition),
            title=heading(names.title(definition)),
            is_nameless=is_nameless(definition),
            facts=self._facts(definition),
            given=[self._given(parameter, outline) for parameter in definition.parameters],
            lines=lines_of(outline, names),
            helpers=contents.helpers_of(definition) if definition.section != "random_tables" else [],
            grid=grid_of(definition, outline.is_list, names, self._users_of_word) if definition.rows else None,
            example=telling_of(example, names) if example else None,
            users=self._links(contents.users.get(address, ())),
            words=[(joined(alike), users) for users, alike in words.items() if users],
            moment=moment(outline, names) if outline.follows else Markup(),
            is_before=outline.is_before,
            triggers=[each for each in triggers if contents.host_of(each.definition) is definition],
            visitors=[each for each in triggers if contents.host_of(each.definition) is not definition],
        )

    def _links(self, definitions: Iterable[Definition]) -> Markup:
        by_title = {(each.section, self.names.title(each)): each for each in definitions}
        return joined(map(self.names.link, by_title.values()))

    def _users_of_word(self, word: str) -> Markup:
        return self._links(self.contents.users.get(("words", fold(word)), ()))

    def _given(self, parameter: Parameter, outline: Outline) -> Given:
        phraser, field = Phraser(self.names, outline.locals), outline.fields.get(fold(parameter.name))
        default = None if parameter.required else escape(plain(parameter.default))
        if derived := outline.defaults.get(parameter.name):
            default = phraser.words(derived)
        type = type_words(field.type if field else types.ANYTHING, self.names)
        return Given(Markup("<var>{}</var>").format(as_label(parameter.name)), type, default, parameter.doc)

    def _facts(self, definition: Definition) -> Markup:
        if definition.section == "templates" and (template := self.templates.get(Text(definition.name))):
            values = (f"{as_label(show(key))} {plain(to_python(v), inner=True)}" for key, v in template.values.items())
            kind = self.names.mention(("sheets", fold(template.kind)))
            return Markup("A ready-made {}{}.").format(kind, Markup(": ") * bool(template.values) + joined(values))
        is_kind_of_sheet = definition.section == "sheets" and isinstance(definition.written, dict)
        if is_kind_of_sheet and (base := definition.written.get("extends")):
            return Markup("It has all that a {} has.").format(self.names.mention(("sheets", fold(base))))
        return Markup()
