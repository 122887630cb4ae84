"""Renames a row of a ruleset's own as an editor would, in every file that uses it."""

from collections import defaultdict
from pathlib import PurePath

from dicewright.core.spans import Span
from dicewright.editing.extents import TextEdit, edited
from dicewright.editing.project import Project
from dicewright.editing.rename.planning import rename
from dicewright.host.hosts import Host
from dicewright.host.memory import Memory
from dicewright.loading.decoding import decode


def renamed_everywhere(host: Host, path: str, declared: Span, name: str) -> dict[str, bytes]:
    project = Project(dict(host.texts)) if isinstance(host, Memory) else Project(disk=True)
    by_file: dict[str, list[TextEdit]] = defaultdict(list)
    for edit in rename(project, path, (declared.start + declared.end) // 2, name):
        by_file[edit.extent.path].append(edit)
    stored = {each: decode(host.read(PurePath(each)), each) for each in by_file}
    return {each: file.encode(edited(file.text, by_file[each])) for each, file in stored.items()}
