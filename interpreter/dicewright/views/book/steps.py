"""Turns what a rule, action, trigger or constraint does into an outline of sentences."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import yaml
from markupsafe import Markup

from dicewright.api.definitions import Definition
from dicewright.core.display import as_name
from dicewright.core.problems import Fault
from dicewright.syntax import tree
from dicewright.syntax.parser import Passage, parse_message, parse_steps
from dicewright.views.book.names import Names, spaced
from dicewright.views.book.phrases import WORDY, Phraser

_CHANGES = {"+=": "Add {} to {}.", "-=": "Take {} from {}."}


class Line(NamedTuple):
    text: Markup
    inner: Sequence["Line"] = ()
    doc: str | None = None
    source: str | None = None


def _line(form: str, *parts: object, inner: Sequence[Line] = ()) -> Line:
    return Line(Markup(form).format(*parts), inner)


def _noted(line: Line, written: dict[str, Any]) -> Line:
    return line._replace(doc=written.get("doc"), source=written.get("source"))


def _items(written: Any) -> list[Any]:
    """Steps or names. A list that stood on one line comes as its text."""
    if isinstance(written, str) and written.startswith("["):
        with suppress(yaml.YAMLError):
            written = yaml.load(written, yaml.BaseLoader)
    return written if isinstance(written, list) else [written] if written else []


def listened_to(trigger: Definition, moment: str, names: Names) -> list[Definition]:
    """The actions that a trigger runs "before" or "after"."""
    return [action for name in _items(trigger.written.get(moment)) if (action := names.called.get(as_name(name)))]


def outline(definition: Definition, names: Names) -> list[Line]:
    written = definition.written
    outliner = Outliner(names, [parameter.name for parameter in definition.parameters])
    if definition.section in ("always", "creation", "game always"):
        outliner.locals.add("who")
        return [_line("It must hold that {}.", outliner.read(written["require"] if type(written) is dict else written))]
    if not isinstance(written, dict):
        return []
    if definition.section == "random_tables":
        return [_line("Roll <b>{}</b>.", written["roll"])]
    if definition.section == "templates":
        return [_line("{}", "; ".join(f"{spaced(name)}: {_data(value)}" for name, value in written.items()))]
    if definition.section == "sheets":
        return outliner.sheet_kind(written)
    if definition.section == "triggers":
        return outliner.trigger(definition)
    return outliner.routine(written) if definition.section in ("rules", "actions") else []


def _data(written: Any) -> str:
    if isinstance(written, dict):
        return ", ".join(f"{spaced(name)} {_data(value)}" for name, value in written.items())
    return ", ".join(map(_data, written)) if isinstance(written, list) else str(written)


class Outliner(Phraser):
    def read(self, written: Any) -> Markup:
        """An expression, or a mapping or list of them, on one line."""
        if isinstance(written, dict):
            fields = (Markup("{}: {}").format(spaced(name), self.read(part)) for name, part in written.items())
            return Markup("({})").format(Markup("; ").join(fields))
        if isinstance(written, list):
            return Markup("[{}]").format(Markup("; ").join(map(self.read, written)))
        parsed = self._parse(written)
        return self.words(parsed[0]) if parsed else Markup("<code>{}</code>").format(written)

    @staticmethod
    def _parse(text: Any) -> tuple[Any, ...]:
        try:
            return parse_steps(Passage(text), []) if isinstance(text, str) else ()
        except Fault:  # the YAML's own syntax was part of it, so it is shown as written
            return ()

    def _message(self, text: Any) -> Markup:
        try:
            return self.words(parse_message(Passage(str(text)), []))
        except Fault:
            return Markup("“{}”").format(text)

    def routine(self, written: dict[str, Any]) -> list[Line]:
        lets = written.get("let") or {}
        names = [self.local(as_name(name)) for name in lets]
        lines = [self._value(name + " is", value) for name, value in zip(names, lets.values(), strict=True)]
        lines += self._steps(written.get("do"))
        if "cases" in written:
            cases = [self._case(case) for case in written["cases"]]
            lines.append(_line("The result is the first of these that applies:", inner=cases))
        elif "result" in written:
            lines.append(self._value(Markup("The result is"), written["result"]))
        return lines

    def sheet_kind(self, written: dict[str, Any]) -> list[Line]:
        self.locals.add("who")
        lines = [_line("It has all that a {} has.", spaced(written["extends"]))] if written.get("extends") else []
        for each in (written.get("always") or {}).values():
            lines.append(_line("It must hold that {}.", self.read(each["require"] if type(each) is dict else each)))
        return lines

    def trigger(self, definition: Definition) -> list[Line]:
        moments = []
        for moment in ("before", "after"):
            actions = listened_to(definition, moment, self.names)
            self.locals |= {"result", *(parameter.name for action in actions for parameter in action.parameters)}
            if actions:
                moments.append(
                    Markup("{} {}").format(moment.title(), Markup(" or ").join(map(self.names.link, actions)))
                )
        when = definition.written.get("when")
        condition = Markup(", if {}").format(self.read(when)) if when else ""
        return [_line("{}{}:", Markup(", ").join(moments), condition, inner=self._steps(definition.written.get("do")))]

    def _value(self, lead: Markup, written: Any) -> Line:
        if isinstance(written, dict):
            fields = [self._value(Markup("<b>{}</b>:").format(spaced(name)), part) for name, part in written.items()]
            return _line("{}:", lead.removesuffix(Markup(":")), inner=fields)
        parsed = self._parse(written)
        return self._choice(lead, parsed[0]) if parsed else _line("{} {}.", lead, self.read(written))

    def _choice(self, lead: Markup, node: tree.Expr) -> Line:
        """A value. Each branch of an `if` gets a line."""
        branches: list[Line] = []
        while isinstance(node, tree.Conditional):
            opening = Markup("Otherwise, if {}:" if branches else "If {}:").format(self.words(node.condition))
            branches.append(self._choice(opening, node.then))
            node = node.otherwise
        if not branches:
            return _line("{} {}.", lead, self.value(node))
        return _line(
            "{}:", lead.removesuffix(Markup(":")), inner=[*branches, _line("Otherwise: {}.", self.value(node))]
        )

    def _opening(self, case: dict[str, Any]) -> Markup:
        return Markup("If {}:").format(self.read(case["when"])) if "when" in case else Markup("Otherwise:")

    def _case(self, case: dict[str, Any]) -> Line:
        return _noted(self._value(self._opening(case), case.get("then", case.get("otherwise"))), case)

    def _steps(self, written: Any) -> list[Line]:
        lines = []
        for step in _items(written):
            if isinstance(step, dict):
                first, *rest = self._keyed(step)
                lines += [_noted(first, step), *rest]
            else:
                lines += list(map(self._plain, self._parse(step))) or [Line(self.read(step))]
        return lines

    def _plain(self, step: Any) -> Line:
        match step:
            case tree.Name(name="stop"):
                return _line("Stop here.")
            case tree.Assignment(target=tree.Name(name=name), operator="=") if name not in self.locals:
                line = self._choice(Markup("<var>{}</var> is").format(spaced(name)), step.value)
                self.locals.add(name)
                return line
            case tree.Assignment(operator="="):
                return self._choice(Markup("Set {} to").format(self.words(step.target)), step.value)
            case tree.Assignment():
                return _line(_CHANGES[step.operator], self.words(step.value, WORDY), self.words(step.target))
        return _line("Do {}.", self.words(step))

    def _block(self, opening: Markup, written: Any) -> Line:
        return Line(opening, self._steps(written) or [_line("Do nothing.")])

    def _keyed(self, step: dict[str, Any]) -> list[Line]:
        if "require" in step:
            refusal = Markup(" If not: {}").format(self._message(step["else"])) if step.get("else") else ""
            return [_line("Allowed only if {}.{}", self.read(step["require"]), refusal)]
        if "say" in step:
            return [_line("Say {}", self._message(step["say"]))]
        if "if" in step:
            first = self._block(Markup("If {}:").format(self.read(step["if"])), step.get("then"))
            return [first, self._block(Markup("Otherwise:"), step["else"])] if step.get("else") else [first]
        if "cases" in step:
            cases = [_noted(self._block(self._opening(c), c.get("then", c.get("otherwise"))), c) for c in step["cases"]]
            return [_line("Do the first of these that applies:", inner=cases)]
        if "for" in step:
            source = self.read(step["in"])
            return [self._block(Markup("For each {} in {}:").format(self.local(step["for"]), source), step.get("do"))]
        if "repeat" in step:
            times = self.read(step["repeat"])
            if "until" in step:
                opening = Markup("Until {}, and at most {} times:").format(self.read(step["until"]), times)
                return [self._block(opening, step.get("do"))]
            return [self._block(Markup("Repeat {} times:").format(times), step.get("do"))]
        if "until" in step:
            return [self._block(Markup("Again and again, until {}:").format(self.read(step["until"])), step.get("do"))]
        always = step.get("stop") in ("", "true", None)
        return [_line("Stop here.") if always else _line("Stop here if {}.", self.read(step["stop"]))]
