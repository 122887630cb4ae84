"""A workspace as an editor sees it: open texts, alone or over the disk, and the latest analysis of each file."""

from pathlib import PurePath

from dicewright.checking.rules import Rules
from dicewright.core.collector import without_collector
from dicewright.core.memos import LoadMemo
from dicewright.core.problems import Fault, noting
from dicewright.core.recency import with_newest
from dicewright.core.resources import bundled_rulesets
from dicewright.core.spans import Source, Span
from dicewright.editing.analyses import Analysis, as_stored, guarded
from dicewright.editing.extents import Extent, carried
from dicewright.editing.roles import Role, role_of
from dicewright.evaluation.opening import Opened, check_rules
from dicewright.evaluation.world import World
from dicewright.game.sheets import parse_game_file, read_world, ruleset_of
from dicewright.host.memory import Memory, Texts
from dicewright.loading.decoding import decode
from dicewright.loading.filesystem import Recording, still_hold
from dicewright.loading.losses import without_consequences
from dicewright.loading.table_files import TABLE_SUFFIXES

_MOST_ANALYSES = 32


class _Buffers(Memory):
    """Every character of an open YAML file keeps its offset."""

    def own_bytes(self, path: PurePath) -> bytes | None:
        text = self.texts.get(str(self.real_path(path)))
        if not isinstance(text, str):
            return text
        return as_stored(text.removeprefix("\ufeff") if path.suffix.lower() in TABLE_SUFFIXES else text)


class Project:
    """One thread may analyse files while another changes the texts and reads the recent analyses."""

    def __init__(self, texts: Texts | None = None, *, disk: bool = False) -> None:
        self.host: Memory = _Buffers({}, disk)
        self._analyses: dict[str, Analysis] = {}
        self.prepared: dict[str, Analysis] = {}  # the last of each file that is ready for quick answers
        for path, text in (texts or {}).items():
            self.put(path, text)

    def key(self, path: str | PurePath) -> str:
        """The one spelling of a file's path."""
        return str(self.host.real_path(PurePath(path)))

    def is_bundled(self, path: str) -> bool:
        return self.key(path) in map(self.key, bundled_rulesets().values())

    def put(self, path: str, text: str | bytes) -> None:
        self.host.texts[self.key(path)] = text

    def drop(self, path: str) -> None:
        self.host.texts.pop(self.key(path), None)
        self._analyses.pop(self.key(path), None)
        self.prepared.pop(self.key(path), None)

    def text(self, path: str) -> str:
        """As it is now. Empty if the file cannot be read."""
        if isinstance(text := self.host.texts.get(self.key(path)), str):
            return text
        with noting([]):
            return decode(self.host.read(PurePath(path)), path).text
        return ""

    def analysis(self, path: str) -> Analysis:
        """Of the texts as they are now. After an edit this takes as long as loading does."""
        key = self.key(path)
        known = self._analyses.get(key)
        if known is None or not self.is_current(known):
            with without_collector(our_threads=True), (memo := LoadMemo()).in_use(known.memo if known else None):
                known = self._analyse(key, known.role if known else None, memo)
            self._analyses = with_newest(self._analyses, key, known, _MOST_ANALYSES)
        return known

    def recent(self, path: str) -> Analysis:
        """For answers that cannot wait. It may be a few keystrokes old, and is then the last that was prepared."""
        latest = self._analyses.get(key := self.key(path)) or self.analysis(path)
        prepared = self.prepared.get(key, latest)
        return latest if prepared is latest or self.is_current(latest) else prepared

    def is_current(self, analysis: Analysis) -> bool:
        return still_hold(analysis.dependencies, self.host)

    def extent(self, span: Span) -> Extent | None:
        """Where a span of any analysis stands now. None if it is in no file, or has been typed over."""
        source, start, end = span
        if source.name is None:
            return None
        text = self.text(source.name)
        new_start, new_end = carried(start, source.text, text), carried(end, source.text, text)
        return None if new_start is None or new_end is None else Extent(self.key(source.name), new_start, new_end)

    def untouched(self, span: Span) -> Extent | None:
        """The same, but only if the very same text still stands there."""
        now = self.extent(span)
        return now if now and self.text(now.path)[now.start : now.end] == span.text else None

    def _check(self, files: Recording, path: PurePath) -> Opened:
        """A subclass may have the checked rules from elsewhere."""
        return check_rules(files, path)

    def _analyse(self, key: str, was: Role | None, memo: LoadMemo) -> Analysis:
        files, path, text = Recording(_Buffers(dict(self.host.texts), self.host.disk)), PurePath(key), ""
        faults: list[Fault] = []
        with noting(faults):
            text = decode(files.read(path), key).text
        role, source, rules = role_of(text, was), Source(key, text), None
        if role is None:
            return Analysis(key, None, source, None, None, [], files.dependencies, memo)
        with guarded(faults):
            if role == "game":
                return self._analyse_game(files, source, faults, memo)
            rules, found, _ = self._check(files, path)
            faults += found
        return Analysis(key, role, source, rules, _bare(rules), faults, files.dependencies, memo)

    def _analyse_game(self, files: Recording, source: Source, faults: list[Fault], memo: LoadMemo) -> Analysis:
        key, rules, world, below, losses = str(source.name), None, None, [], []
        with noting(faults):
            game = parse_game_file(PurePath(key), files.read(PurePath(key)), faults, salvage=True)
            losses = game.document.losses
            ruleset = ruleset_of(files, game)
            if role_of(self.text(str(ruleset))) == "ruleset":
                base = self.analysis(str(ruleset))
                rules, found, below = base.rules, base.faults, base.dependencies
            else:
                rules, found, _ = self._check(files, ruleset)
            faults += (errors := [fault for fault in found if fault.severity == "error"])
            if rules and not errors:
                world = read_world(rules, game.root, faults)
        faults = without_consequences(faults, losses)
        return Analysis(key, "game", source, rules, world or _bare(rules), faults, [*files.dependencies, *below], memo)


def _bare(rules: Rules | None) -> World | None:
    return World(rules) if rules else None
