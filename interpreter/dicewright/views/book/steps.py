"""Turns what a rule, action, trigger or constraint does into an outline of sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from dicewright.analysis.specializing import connective_of, is_empty, is_stop
from dicewright.api.outlines import Outline, StepNote
from dicewright.checking import tree
from dicewright.checking.tree import Const, Node, Select
from dicewright.core.display import show
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import FALSE, TRUE
from dicewright.views.book.names import Names, joined
from dicewright.views.book.phrases import PATH, WORDY, Phraser, items_of
from dicewright.views.labels import as_label

_CHANGES = {"+": "Add {} to {}.", "-": "Take {} from {}."}


class Line(NamedTuple):
    text: Markup
    inner: Sequence["Line"] = ()
    notes: Sequence[StepNote] = ()


def _line(form: str, *parts: object, inner: Sequence[Line] = ()) -> Line:
    return Line(Markup(form).format(*parts), inner)


def moment(outline: Outline, names: Names) -> Markup:
    """When a trigger runs."""
    actions = joined((names.mention(("actions", fold(name))) for name in outline.follows), "or")
    return Markup("{} {}").format("Before" if outline.is_before else "After", actions)


def lines_of(outline: Outline, names: Names) -> list[Line]:
    writer = _Writer(outline, names)
    if outline.follows:
        conditions = Markup().join(Markup(", if {}").format(writer.condition(each)) for each in outline.conditions)
        return [writer.block(moment(outline, names) + conditions, outline.steps)]
    lines = [_line("It must be that {}.", writer.condition(each)) for each in outline.conditions]
    lines += writer.steps(outline.steps)
    if outline.result:
        lines += writer.value(Markup("the result is"), outline.result)
    return lines


def _capitalized(text: Markup) -> Markup:
    return text[:1].upper() + text[1:]


class _Writer(Phraser):
    def __init__(self, outline: Outline, names: Names) -> None:
        super().__init__(names, outline.locals)
        self.notes = list(outline.notes)  # those that no line has yet

    def _noted(self, span: Span) -> list[StepNote]:
        def covers(note: StepNote) -> bool:
            return note.span.source.name == span.source.name and note.span.start <= span.start < note.span.end

        found = list(filter(covers, self.notes))
        self.notes = [note for note in self.notes if not covers(note)]
        return found

    def _opening(self, arm: tree.Arm, is_first: bool) -> Markup:
        test = self.condition(arm.test, arm.wanted is TRUE)
        return Markup("If {}" if is_first else "Otherwise, if {}").format(test)

    # ---- Values

    def value(self, lead: Markup, node: Node, opening: Markup | None = None) -> list[Line]:
        """Each branch of a choice gets a line, and so does each field of a record."""
        start = Markup("{}, {}").format(opening, lead) if opening else _capitalized(lead)
        if isinstance(node, tree.MakeRecord):
            fields = [
                line
                for key, part in zip(node.shape.keys, node.args, strict=True)
                for line in self.value(Markup("its <b>{}</b> is").format(as_label(show(key))), part)
            ]
            return [_line("{} as follows:", start.removesuffix(Markup(" to")), inner=fields)]
        if not isinstance(node, Select) or connective_of(node):
            return [_line("{} {}.", start, self.words(node))]
        lines: list[Line] = []
        while isinstance(node, Select) and not connective_of(node):
            for arm in node.arms:
                notes = self._noted(arm.span)
                first, *rest = self.value(lead, arm.body, self._opening(arm, not lines))
                lines += [first._replace(notes=notes), *rest]
            node = node.otherwise
        if not isinstance(node, tree.Fail):
            lines += self.value(lead, node, Markup("Otherwise"))
        return [_line("{}:", opening, inner=lines)] if opening else lines

    # ---- Statements

    def steps(self, node: Node) -> list[Line]:
        if isinstance(node, tree.Block):
            return [line for step in node.steps for line in self.steps(step)]
        if isinstance(node, Const):
            return []
        if isinstance(node, Select) and not connective_of(node):
            return self._branches(node)
        told = node.args[0] if isinstance(node, tree.Emit) else node
        notes = self._noted(span) if (span := getattr(told, "span", None)) else []
        return [line._replace(notes=[*notes, *line.notes]) if notes else line for line in self._statement(node)]

    def block(self, opening: Markup, body: Node) -> Line:
        """One short step joins its opening, in one sentence."""
        inner = self.steps(body) or [_line("Do nothing.")]
        only = inner[0]
        if len(inner) > 1 or only.inner or only.text.startswith("If "):
            return _line("{}:", opening, inner=inner)
        return Line(Markup("{}, {}{}").format(opening, only.text[:1].lower(), only.text[1:]), notes=only.notes)

    def _branches(self, node: Select) -> list[Line]:
        lines: list[Line] = []
        for arm in node.arms:
            notes = self._noted(arm.span)
            if isinstance(arm.body, tree.Fail) and arm.wanted is FALSE:
                line = _line("This is allowed only if {}.", self.condition(arm.test))
            else:
                line = self.block(self._opening(arm, not lines), arm.body)
            lines.append(line._replace(notes=[*notes, *line.notes]))
        if not is_empty(node.otherwise) and not isinstance(node.otherwise, Const):
            lines.append(self.block(Markup("Otherwise"), node.otherwise))
        return lines

    def _statement(self, node: Node) -> list[Line]:
        match node:
            case tree.Assign() if is_stop(node):
                return [_line("Stop here.")]
            case tree.Assign():
                return self._assignment(node) if node.reference else []
            case tree.Store():
                return self._store(node)
            case tree.Emit():
                return [_line("Say {}", self.words(node.args[0]))]
            case tree.Fail(args=(message, *_)):
                is_unworded = isinstance(message, Const) and isinstance(message.value, Text)
                return [
                    _line("This is not allowed." if is_unworded else "This is not allowed: {}", self.words(message))
                ]
            case tree.For():
                opening = Markup("For each {} in {}").format(self.each(node.slot), self.words(node.source))
                return [self.block(opening, node.body)]
            case tree.Repeat():
                return [self.block(self._repeating(node), node.body)]
            case tree.Call():
                arguments = self.arguments(node)
                return [_line("Carry out {} {}." if arguments else "Carry out {}.", self.callee(node), arguments)]
            case tree.ChangeCast(operation="remove"):
                return [_line("Remove {} from the game.", self.words(node.args[0], WORDY))]
            case tree.ChangeCast():
                return [_line("Bring in {}.", self.words(node))]
        return [_line("Work out {}.", self.words(node))]

    def _repeating(self, node: tree.Repeat) -> Markup:
        times = self.words(node.times, PATH) if node.times else None
        if isinstance(node.until, Const) and node.until.value is FALSE:
            return Markup("{} times over").format(_capitalized(times)) if times else Markup("Again and again")
        form = "Until {}, and at most {} times" if times else "Again and again, until {}"
        return Markup(form).format(self.condition(node.until), times)

    def _assignment(self, node: tree.Assign) -> list[Line]:
        target = self.words(tree.Local(node.slot, node.reference))
        match node.value:
            case tree.Chain(tree.Local(slot), (link,)) if slot == node.slot and link.operation in _CHANGES:
                return [self._change(link.operation, link.operand, target)]
        return self.value(Markup("let {} be").format(target), node.value)

    def _store(self, node: tree.Store) -> list[Line]:
        value, *path = node.args
        place = node.root or path.pop(0)
        for key in path:
            place = tree.Get((place, key), False, node.span)
        if node.operator:
            return [self._change(node.operator, value, self.words(place))]
        return self.value(Markup("set {} to").format(self.words(place)), value)

    def _change(self, operator: str, amount: Node, target: Markup) -> Line:
        if (items := items_of(amount)) and len(items) == 1:
            amount = items[0]
        return _line(_CHANGES[operator], self.words(amount, WORDY), target)
