"""The index of an analysis, which is built once."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from dicewright.checking.rules import Rules
from dicewright.checking.symbols import Section, Symbol
from dicewright.editing.analyses import Analysis, guarded
from dicewright.editing.extents import carried
from dicewright.editing.index.in_code import CodeIndexer
from dicewright.editing.index.in_data import DataIndexer, scalars
from dicewright.editing.index.in_rulesets import RulesetIndexer
from dicewright.editing.index.occurrences import Identity, Index, LooseText, Occurrence
from dicewright.editing.project import Project
from dicewright.editing.spots import table_files

_Found = tuple[list[Occurrence], list[LooseText]]

_KEYS: tuple[Section, ...] = ("sheet", "fields", "words")
_of_rules: WeakKeyDictionary[Rules, _Found] = WeakKeyDictionary()  # a ruleset's games share them


def index_of(analysis: Analysis) -> Index:
    return analysis.derived(_index)


def occurrence_at(project: Project, path: str, offset: int) -> Occurrence | None:
    """From the recent analysis, so `project.extent` says where its spans stand now."""
    analysis = project.recent(path)
    then = carried(offset, project.text(path), analysis.source.text)
    found = [] if then is None else index_of(analysis).at(analysis.path, then)
    return next((each for each in found if project.untouched(each.span)), None)


def _index(analysis: Analysis) -> Index:
    if not (rules := analysis.rules):
        return Index([])
    if rules not in _of_rules:
        _of_rules[rules] = _in_ruleset(rules)
    found, loose_texts = _of_rules[rules]
    own = _in_game(analysis, rules) if analysis.role == "game" else _table_files(analysis, rules)
    return Index([*found, *own.found], [*loose_texts, *own.loose_texts])


def _in_ruleset(rules: Rules) -> _Found:
    code = CodeIndexer(rules)
    yaml = RulesetIndexer(rules, code)
    for walk in (yaml.ruleset, code.definitions, code.docs):
        with guarded([]):
            walk()
    found = [*yaml.found, *code.found]
    found += list(_guessed_keys(code, {each.identity for each in found}))
    return _with_cells_declaring(found), [*yaml.loose_texts, *code.loose_texts]


def _guessed_keys(code: CodeIndexer, known: set[Identity]) -> Iterator[Occurrence]:
    """The key of a holder that may be anything is each thing of its name."""
    for text, span, form in code.open_keys:
        for section in _KEYS:
            name = text.key if section == "sheet" else code.model.renames.key_of(text.shown)
            if Identity(section, name) in known:
                yield Occurrence(Symbol(section, name), span, False, form, Identity(section, name))


def _with_cells_declaring(found: list[Occurrence]) -> list[Occurrence]:
    """A word that is no row, rung or choice, and a field of no type, is declared by the first cell that has it."""
    declared = {each.identity for each in found if each.is_declaration}
    for place, each in enumerate(found):
        is_cell = each.identity.section in ("words", "fields") and each.form == "scalar"
        if is_cell and each.identity not in declared:
            declared.add(each.identity)
            found[place] = each._replace(is_declaration=True)
    return found


def _table_files(analysis: Analysis, rules: Rules) -> DataIndexer:
    """Merging has put their rows in the place of their names."""
    indexer = DataIndexer(rules)
    reads_one = any(each.path.suffix not in ("", ".yaml", ".yml") for each in analysis.dependencies)
    if reads_one and (root := analysis.root):
        for name in table_files(root):
            indexer.scalar(Identity("files", name.text), name)
    return indexer


def _in_game(analysis: Analysis, rules: Rules) -> DataIndexer:
    indexer = DataIndexer(rules)
    with guarded([]):
        if root := analysis.root:
            with indexer.state(root, analysis.path):
                for name in scalars(root.get("ruleset")):
                    indexer.scalar(Identity("files", name.text), name)
    return indexer
