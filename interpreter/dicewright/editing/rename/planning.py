"""Which names may be renamed, and which occurrences go with each.

An inherited word is not renamed where it is declared: the house rule gains a `rename` entry. Whatever the edits are,
trial.py tries them before they are given out.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from dicewright.api.calls import error_for
from dicewright.checking import tree
from dicewright.checking.symbols import Section
from dicewright.core.catalogue import renaming as catalogue
from dicewright.core.codes import Code
from dicewright.core.display import as_name, is_name, show
from dicewright.core.problems import Fault
from dicewright.core.text import Text, fold
from dicewright.core.values import read_data
from dicewright.editing.analyses import Analysis, guarded
from dicewright.editing.definition import bases_of
from dicewright.editing.extents import Extent, TextEdit
from dicewright.editing.index import BUILT_IN, Identity, Occurrence, index_of
from dicewright.editing.index.families import Family
from dicewright.editing.project import Project
from dicewright.editing.rename.coincidences import LONGEST_NAME, letters, refuse_coincidences
from dicewright.editing.rename.respelling import extent_in, rename_entry, respelled
from dicewright.editing.rename.trial import RenameTrial
from dicewright.loading.nodes import entries
from dicewright.loading.renaming import word_pattern

_FREELY_NAMED: tuple[Section, ...] = ("words", "characters", "templates", "triggers", "constraints", "examples")
# At run time these are all just text, so a word may be the key of a record or name a template.
_ONE_TEXT: tuple[Section, ...] = ("words", "fields", "templates")
_CALLED: tuple[Section, ...] = ("rules", "actions", "ladders")
# After these errors the file has still been read in full.
_READ_PAST: tuple[Code, ...] = (
    "unknown-name", "unknown-field", "unknown-word", "wrong-type", "text-in-arithmetic", "bad-call", "bad-argument",
    "maybe-unset", "action-not-allowed", "constraint", "ladder-gap", "ladder-overlap",
)  # fmt: skip


class RenameTarget(NamedTuple):
    """`name` is what to offer for editing: a word as it is declared, and a group's member without its prefix."""

    extent: Extent
    name: str


def renameable(project: Project, path: str, offset: int) -> RenameTarget | None:
    """None where there is no name. Raises a DicewrightError for a name that must stay."""
    analysis = project.analysis(path)
    if not (here := index_of(analysis).at(analysis.path, offset)):
        return None
    with guarded(faults := list[Fault]()):
        name = _present_name(analysis, here[0])
        _refuse_fixed(analysis, here[0], name)
        if not _house_rule_for(project, analysis, here[0]):
            _refuse_bundled(project, [analysis], [each.identity for each in here], name)
        return RenameTarget(extent_in(analysis.path, here[0].span), name)
    raise error_for(faults[0])


def rename(project: Project, path: str, offset: int, new: str) -> list[TextEdit]:
    """Raises a DicewrightError that says why not."""
    with guarded(faults := list[Fault]()):
        return sorted(_rename(project, project.analysis(path), offset, new.strip()))
    raise error_for(faults[0])


def _rename(project: Project, analysis: Analysis, offset: int, new: str) -> list[TextEdit]:
    if not (here := index_of(analysis).at(analysis.path, offset)):
        raise catalogue.no_name_here()
    old, identity = _present_name(analysis, here[0]), here[0].identity
    _refuse_fixed(analysis, here[0], old)
    _refuse_unfit(identity.section, new)
    if new == old:
        return []
    if house_rule := _house_rule_for(project, analysis, here[0]):
        family = Family(project, house_rule)
        family.add_builders([house_rule.path])
        family.identities = {identity}
        edits = _by_entry(family, house_rule, identity.name, old, new)
    else:
        _refuse_bundled(project, [analysis], [identity], old)
        family = Family(project, analysis)
        family.gather([identity], _ties)
        _refuse_bundled(project, family.members.values(), family.identities, old)
        edits = _respelled(project, _everywhere(family), new)
    members = list(family.members.values())
    for member in members:
        _refuse_unread(member, old)
        _refuse_taken(member, family.identities, new)
        refuse_coincidences(member, family.identities, old, new, _same_texts(member, "words"))
    return RenameTrial(project, members, old, new).passed(edits)


def _present_name(analysis: Analysis, occurrence: Occurrence) -> str:
    section, name, _ = occurrence.identity
    if section == "words" and analysis.rules and name in analysis.rules.model.words:
        return show(analysis.rules.model.words[name])
    declared = occurrence.symbol.declared or occurrence.span
    return name if section in ("locals", "groups", "files") else declared.text.strip("'\"")


# ---- Refusals


def _refuse_fixed(analysis: Analysis, occurrence: Occurrence, name: str) -> None:
    identity = occurrence.identity
    if identity.section == "files":
        raise catalogue.file_is_no_name(name)
    is_declared = any(each.is_declaration for each in index_of(analysis).of(identity))
    is_built_in = identity.section in ("fields", "sheet", "sheets") and not is_declared
    if is_built_in or identity.owner == BUILT_IN or identity == Identity("fields", "name"):
        raise catalogue.name_is_built_in(occurrence.span.text)


def _refuse_unfit(section: Section, new: str) -> None:
    if section not in _FREELY_NAMED:
        if len(new) > LONGEST_NAME or not is_name(as_name(new)):
            raise catalogue.unfit_name(new)
        return
    is_plain = 0 < len(new) <= LONGEST_NAME and new.isprintable() and not re.search(r'["“”\\{}]', new)
    if not is_plain or type(read_data(new)) is not Text or new in ("null", "~"):
        raise catalogue.unfit_word(new)


def _refuse_bundled(project: Project, members: Iterable[Analysis], identities: Iterable[Identity], name: str) -> None:
    for member in members:
        found = [each for identity in identities for each in index_of(member).of(identity)]
        for file, each in {str(each.span.source.name): each for each in found}.items():
            if project.is_bundled(file):
                raise catalogue.name_is_bundled(name, PurePath(file).stem, each.identity.section == "words")


def _refuse_unread(member: Analysis, old: str) -> None:
    pattern = re.compile(word_pattern(old).pattern, re.IGNORECASE)
    for fault in member.faults:
        is_unread = fault.severity == "error" and fault.code not in _READ_PAST
        if is_unread and pattern.search(member.source.text):
            where = fault.span.place if fault.span else PurePath(member.path).name
            raise catalogue.rename_in_unread_text(old, fault.message, where)


def _refuse_taken(member: Analysis, identities: set[Identity], new: str) -> None:
    """The plain clashes, and those that would show only at run time. The trial finds the rest."""
    index = index_of(member)
    for section, _, owner in identities:
        rivals = _CALLED if section in _CALLED else _same_texts(member, section)
        for rival in (Identity(each, name, owner) for each in rivals for name in (as_name(new), fold(new))):
            if rival not in identities and (found := index.of(rival)):
                raise catalogue.name_in_use(new, (found[0].symbol.declared or found[0].span))


# ---- What must be renamed together


def _same_texts(analysis: Analysis, section: Section) -> tuple[Section, ...]:
    """The sections in which a name may be, at run time, the very same text."""
    sections = (*_ONE_TEXT, "sheet") if analysis.derived(_computes_fields) else _ONE_TEXT
    return sections if section in sections else (section,)


def _computes_fields(analysis: Analysis) -> bool:
    """Whether some code picks a sheet's field by a word, as `who[stat]` does."""
    if not (rules := analysis.rules):
        return False
    routines = [*rules.routines.values(), *rules.creation, *rules.game_always]
    routines += [each for kind in (*rules.always_by_kind.values(), *rules.summaries.values()) for each in kind]
    routines += [told for each in rules.routines.values() for told in (each.caption, each.outcome) if told]
    return any(map(_computes_field, (node for routine in routines for node in tree.walk(routine.body))))


def _computes_field(node: tree.Node) -> bool:
    if isinstance(node, tree.Get):
        return node.on_sheet and not isinstance(node.args[1], tree.Const)
    if isinstance(node, tree.Store):
        keys = zip(reversed(node.holders), reversed(node.args), strict=False)
        return any(holder != "list or record" and not isinstance(key, tree.Const) for holder, key in keys)
    return False


def _ties(analysis: Analysis, identity: Identity) -> Iterator[Identity]:
    index = index_of(analysis)
    for each in index.of(identity):
        yield from (other.identity for other in index.at(str(each.span.source.name), each.span.start))
    for section in _same_texts(analysis, identity.section):
        if index.of(other := identity._replace(section=section)):
            yield other


# ---- The edits


def _everywhere(family: Family) -> Iterator[Occurrence]:
    """But for where a house rule calls the word by a name of its own."""
    for member in family.members.values():
        later_names = member.rules.model.renames.former if member.rules else {}
        for identity in family.identities:
            kept = {letters(name) for name, key in later_names.items() if key == identity.name != name}
            yield from (each for each in index_of(member).of(identity) if letters(each.span.text) not in kept)


def _respelled(project: Project, found: Iterable[Occurrence], new: str) -> list[TextEdit]:
    by_source: dict[str, list[Occurrence]] = defaultdict(list)
    for each in found:
        if each.form == "name" and not is_name(as_name(new)):
            raise catalogue.must_be_bare(each.span.text, new, each.span.place)
        by_source[str(each.span.source.name)].append(each)
    by_file: dict[str, dict[int, Occurrence]] = defaultdict(dict)
    for source, inside in by_source.items():
        by_file[project.key(source)].update((each.span.start, each) for each in inside)
    return [edit for file, each in by_file.items() for edit in respelled(project.analysis(file), each.values(), new)]


def _house_rule_for(project: Project, analysis: Analysis, occurrence: Occurrence) -> Analysis | None:
    """The file that needs a `rename` entry, if this is a word that it inherits. A game leaves that to its ruleset."""
    if occurrence.identity.section != "words":
        return None
    ruleset = bases_of(project, analysis)[0] if analysis.role == "game" else analysis
    bases = (base.rules for base in bases_of(project, ruleset))
    is_inherited = any(rules and occurrence.identity.name in rules.model.words for rules in bases)
    return ruleset if is_inherited and not project.is_bundled(ruleset.path) else None


def _by_entry(family: Family, house_rule: Analysis, key: str, old: str, new: str) -> list[TextEdit]:
    """The first name goes on working, so it stays wherever the new one would not be understood."""
    assert house_rule.rules and house_rule.root
    renames = house_rule.rules.model.renames
    own = [each.key for each in entries(house_rule.root, "rename") if renames.key_of(each.key.text) == key]
    later_names = {letters(name) for name, first in renames.former.items() if first == key}
    found = []
    for member in family.members.values():
        index = index_of(member)
        for each in (*index.of(Identity("words", key)), *index.of(Identity("fields", key))):
            written = letters(each.span.text)
            follows = each.identity.section == "words" and each.form != "text" and written == letters(key)
            is_entry_key = member is house_rule and any(each.span.start == each_key.span.start for each_key in own)
            if each.span.source.name == member.path and (follows or written in later_names) and not is_entry_key:
                found.append(each)
    edits = _respelled(family.project, found, new)
    return edits if own else [*edits, rename_entry(house_rule, house_rule.root, old, new)]
