"""Where the cursor stands in a half-typed file. The word that it touches is replaced by a mark, to be found again."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from dicewright.checking.rules import Rules, no_rules
from dicewright.core import limits
from dicewright.core.problems import noting
from dicewright.editing.drafts import Draft, loose_mapping, loose_scalar
from dicewright.editing.extents import Extent
from dicewright.editing.inheritance import merged_bases
from dicewright.editing.passages import in_braces
from dicewright.editing.project import Project
from dicewright.editing.roles import Role, role_of
from dicewright.editing.spots import KeyPath, Spot, entry_at, spots_inside, top_spot
from dicewright.loading.layers import laid_over
from dicewright.loading.nodes import Entry, Mapping, Node, Sequence

MARK = "\0"

_LONGEST_WORD = 200


@dataclass(eq=False)
class Cursor:
    """`drafts` lead from the top of the file to the value that holds the mark, or whose key does."""

    project: Project
    role: Role
    word: Extent
    drafts: list[Draft]
    spots: list[Spot]  # one for each of the drafts

    @cached_property
    def rules(self) -> Rules:
        return self.project.recent(self.word.path).rules or no_rules()

    @cached_property
    def _bases(self) -> Mapping | None:
        return merged_bases(self.project, self.project.recent(self.word.path))

    def inherited(self, path: KeyPath) -> Node | None:
        entry = entry_at(self._bases, path)
        return entry.value if entry else None if path else self._bases

    def over_inherited(self, path: KeyPath, own: Node) -> Node:
        inherited, key = self.inherited(path), loose_scalar(str(path[-1]))
        if isinstance(inherited, Mapping):
            with noting([]):
                return laid_over(Entry(key, inherited), Entry(key, own)).value
        return own

    @property
    def draft(self) -> Draft:
        return self.drafts[-1]

    @property
    def path(self) -> KeyPath:
        return self.spots[-1].path

    @property
    def is_in_key(self) -> bool:
        return MARK in (self.draft.key or "")

    def draft_at(self, path: KeyPath) -> Draft:
        """Of a path that leads to the cursor."""
        return [draft for draft, spot in zip(self.drafts, self.spots, strict=True) if spot.path == path][-1]

    def code(self) -> str | None:
        """The expression or the steps that the mark stands in. None in prose and in data."""
        language, text = self.spots[-1].language, self.draft.text
        if self.is_in_key or len(text) > limits.EXPRESSION_LENGTH:
            return None
        if language in ("expression", "steps"):
            return text
        if language == "message":
            return _in_braces(text)
        filling = re.search(rf"\{{=([^{{}}]*{MARK}[^{{}}]*)", text)
        return filling[1] if filling and self.draft.key == "doc" else None

    def as_first_key(self) -> "Cursor | None":
        """A word that stands alone under a key, or after a dash, may become a mapping's first key."""
        draft = self.draft
        if self.is_in_key or draft.form != "scalar" or not draft.may_be_block:
            return None
        entry = Draft(draft.source, draft.end, draft.end, "key", draft.text, draft.start, has_colon=False)
        drafts = [*self.drafts, entry]
        return Cursor(self.project, self.role, self.word, drafts, _spots(drafts, self.role))


def cursor_at(project: Project, path: str, offset: int) -> Cursor | None:
    """None in a comment, between values, and in a file that is not ours."""
    text = project.text(path).replace(MARK, " ")
    if not 0 <= offset <= len(text) or (role := project.recent(path).role or role_of(text)) is None:
        return None
    start = offset - _word_length(text[max(0, offset - _LONGEST_WORD) : offset][::-1])
    end = offset + _word_length(text[offset : offset + _LONGEST_WORD])
    marked = text[:start] + MARK + text[end:]
    drafts = [Draft(marked, 0, len(marked))]
    while MARK not in (drafts[-1].key or ""):
        inner = next((each for each in drafts[-1].children if each.key_start <= start < each.end), None)
        if inner is None:
            break
        drafts.append(inner)
    spots = _spots(drafts, role)
    depth = next((depth for depth, pair in enumerate(zip(drafts, spots, strict=True), 1) if _is_text(*pair)), None)
    cursor = Cursor(project, role, Extent(project.key(path), start, end), drafts[:depth], spots[:depth])
    is_in_value = (depth or cursor.draft.form == "scalar") and MARK in cursor.draft.text
    return cursor if cursor.is_in_key or is_in_value else None


def _word_length(text: str) -> int:
    return len(re.split(r"\W", text, maxsplit=1)[0])


def _is_text(draft: Draft, spot: Spot) -> bool:
    """Whether its brackets are the language's, and not YAML's."""
    if spot.language == "expression":
        return draft.opener == "[" or (draft.opener == "{" and "object" not in spot.part.get("type", ["object"]))
    return spot.language == "message" and draft.opener == "{" and draft.key in ("say", "else", "caption", "outcome")


def _spots(drafts: list[Draft], role: Role) -> list[Spot]:
    """Those of a file that has nothing but the way to the last draft, and what decides the meaning of an `else`."""
    node: Node = loose_scalar("")
    for outer, inner in reversed([*pairwise(drafts)]):
        if inner.key is None:
            node = Sequence([node], False, node.span)
        else:
            refuses = inner.key == "else" and outer.get("require")
            node = loose_mapping({inner.key: node} | ({"require": node} if refuses else {}))
    spots = [top_spot(loose_mapping({}), role)._replace(node=node)]
    for _ in drafts[1:]:
        spots.append(spots_inside(spots[-1], role)[0])
    return spots


def _in_braces(message: str) -> str | None:
    return next((message[start:end] for start, end in in_braces(message) if MARK in message[start:end]), None)
