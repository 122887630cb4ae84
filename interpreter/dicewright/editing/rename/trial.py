"""Tries a rename on a copy of the project, and refuses it unless everything means what it did.

Four things are compared in each file: its problems, which of its names are one and the same, the outline of each
checked routine (which shows what is implied and not written), and whether its examples pass.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import PurePath

from dicewright.analysis.examples import run_example
from dicewright.checking.routine import Routine
from dicewright.checking.rules import Rules
from dicewright.core.budget import Budget
from dicewright.core.catalogue import renaming as catalogue
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.editing.analyses import Analysis
from dicewright.editing.extents import Extent, TextEdit, edited
from dicewright.editing.index import Identity, Occurrence, index_of
from dicewright.editing.project import Project
from dicewright.editing.rename.respelling import within_scalars
from dicewright.loading.model import Example
from dicewright.loading.nodes import Scalar
from dicewright.loading.renaming import word_pattern

_EXAMPLE_WORK = 1_000_000  # a dearer example is cut short, both before and after


class RenameTrial:
    def __init__(self, project: Project, members: list[Analysis], old: str, new: str) -> None:
        self.project, self.members, self.old, self.new = project, members, old, new

    def passed(self, edits: list[TextEdit]) -> list[TextEdit]:
        """The edits, with those of examples that expect the old name in a refusal."""
        pairs = self._before_and_after(edits)
        for before, after in pairs:
            self._compare_names(before, after)
            self._compare_faults(before, after)
            self._compare_routines(before, after)
        broken = [(before, *each) for before, after in pairs for each in _broken_examples(before, after)]
        if mends := [edit for file, example, _ in broken for edit in self._in_expected_refusal(file, example)]:
            edits = [*edits, *mends]
            pairs = self._before_and_after(edits)
            broken = [(before, *each) for before, after in pairs for each in _broken_examples(before, after)]
        for _, example, fault in broken:
            raise catalogue.rename_breaks(self.old, self.new, fault.message, example.span.place)
        return edits

    def _before_and_after(self, edits: list[TextEdit]) -> list[tuple[Analysis, Analysis]]:
        copy = Project(dict(self.project.host.texts), disk=self.project.host.disk)
        for path in {edit.extent.path for edit in edits}:
            copy.put(path, edited(self.project.text(path), [edit for edit in edits if edit.extent.path == path]))
        return [(before, copy.analysis(before.path)) for before in self.members]

    def _compare_faults(self, before: Analysis, after: Analysis) -> None:
        known = Counter(fault.code for fault in before.faults)
        for fault in after.faults:
            known[fault.code] -= 1
            if known[fault.code] < 0 and fault.code != "unused-definition":  # which goes by how alike names look
                where = fault.span.place if fault.span else PurePath(after.path).name
                raise catalogue.rename_breaks(self.old, self.new, fault.message, where)

    def _compare_names(self, before: Analysis, after: Analysis) -> None:
        """In written order, the old identities and the new must pair off one to one."""
        forwards: dict[Identity, Identity] = {}
        backwards: dict[Identity, Identity] = {}
        for was, now in zip_longest(_names(before), _names(after)):
            is_same = (
                was is not None
                and now is not None
                and was.identity.section == now.identity.section
                and forwards.setdefault(was.identity, now.identity) == now.identity
                and backwards.setdefault(now.identity, was.identity) == was.identity
            )
            if not is_same:
                self._compare_faults(before, after)
                self._refuse((was or now).span)

    def _compare_routines(self, before: Analysis, after: Analysis) -> None:
        if before.role == "ruleset" and before.rules and after.rules:
            for was, now in zip(before.rules.routines.values(), after.rules.routines.values(), strict=False):
                if _outline(was) != _outline(now):
                    self._refuse(was.span)

    def _refuse(self, span: Span) -> None:
        raise catalogue.rename_changes_meaning(self.old, self.new, span.place)

    def _in_expected_refusal(self, file: Analysis, example: Example) -> list[TextEdit]:
        if not isinstance(fails := example.node.get("fails"), Scalar):
            return []
        pattern = re.compile(word_pattern(self.old).pattern, re.IGNORECASE)
        found = pattern.finditer(file.source.text, fails.span.start, fails.span.end)
        return within_scalars(file, (TextEdit(Extent(file.path, *match.span()), self.new) for match in found))


def _outline(routine: Routine) -> object:
    """A template's name in quotes is plain text to the checker."""
    sections = [symbol.section for symbol, _ in routine.references if symbol.section != "templates"]
    return routine.size, routine.sound, routine.risks, sections


def _names(analysis: Analysis) -> list[Occurrence]:
    """All that are in force, but for those under the file's own `rename`, which may have gained an entry."""
    entry = analysis.rules.model.written.get("rename") if analysis.rules else None

    def is_under_rename(span: Span) -> bool:
        return bool(entry and span.source is entry.span.source and entry.span.start <= span.start < entry.span.end)

    files = sorted(index_of(analysis).by_file.items())
    return [each for _, found in files for each in found if not is_under_rename(each.span)]


def _broken_examples(before: Analysis, after: Analysis) -> Iterator[tuple[Example, Fault]]:
    """Each as it was, with what is wrong now."""
    if before.role == "ruleset" and before.rules and after.rules:
        for was, now in zip(before.rules.model.examples, after.rules.model.examples, strict=False):
            if not now.inherited and (faults := _run(after.rules, now)) and not _run(before.rules, was):
                yield was, faults[0]


def _run(rules: Rules, example: Example) -> list[Fault]:
    budget = Budget()
    budget.work = _EXAMPLE_WORK
    return [fault for fault in run_example(rules, example, budget) if fault.severity == "error"]
