"""Which YAML files are ours. It goes by the look of the text, which may be half typed."""

import re
from itertools import islice, pairwise
from typing import Literal

from dicewright.core.resources import bundled_rulesets
from dicewright.core.wording import nearest
from dicewright.loading.shape import schema
from dicewright.loading.skimming import skim

Role = Literal["ruleset", "game"]

_MOST_KEYS = 200
_MOST_PIECES = 50_000
_OPENING = re.compile(r"(?:\s++|#[^\r\n]*+|---(?!\S))*+")
_ENTRY = r"""(?<![^\r\n]){}["']?(\w[\w-]*+)["']?[ \t]*+:[ \t]*+([^\r\n#]*+)"""
_VERSION = re.compile(r"\d{1,2}(?:\.0?)?")
_OUR_ROUTINE = re.compile(r"""[\s{,]["']?(?:result|cases|do|let)["']?:""")
_OUR_SECTION = re.compile(r"""(?:\A|[\s{,])["']?(?:ladders|random_tables)["']?:""")


def role_of(text: str, was: Role | None = None) -> Role | None:
    """None for a file that is not ours. One that `was` ours stays so, until most of its keys are strange."""
    entries = _top_entries(text.removeprefix("\ufeff"))
    known = [*schema("ruleset")["properties"], *schema("game")["properties"]]
    meant = {key: key if key in known else nearest(key, known, cutoff=0.75) for key in entries}
    ours = {name: entries[key].strip(" \t\"',") for key, name in meant.items() if name}
    strangers = list(meant.values()).count(None)
    if _VERSION.fullmatch(ours.get("format", "")):
        is_ours = strangers <= len(ours) + 1
    else:
        is_ours = 2 * strangers < len(ours) and _has_our_marks(ours, text)
    if is_ours:
        return "game" if "ruleset" in ours or ("characters" in ours and "name" not in ours) else "ruleset"
    return was if strangers <= max(1, len(ours)) else None


def _has_our_marks(entries: dict[str, str], text: str) -> bool:
    """Many tools have `format`, `rules`, `extends` or `actions`. So it takes more than those keys."""
    if {"ruleset", "characters"} <= entries.keys():
        return True
    named = re.findall(r"[\w./:-]+", f"{entries.get('extends', '')} {entries.get('ruleset', '')}")
    if any(name.lower() in bundled_rulesets() for name in named):
        return True
    if entries.get("format") == "" and len(entries) <= 2 and entries.keys() <= {"format", "name", "ruleset"}:
        return True
    has_routines = not entries.keys().isdisjoint(("rules", "actions", "chapters"))
    return bool(_OUR_SECTION.search(text) or (has_routines and _OUR_ROUTINE.search(text)))


def _top_entries(text: str) -> dict[str, str]:
    """The outermost keys, each with the start of its value."""
    opening = _OPENING.match(text)
    start = opening.end() if opening else 0
    if text.startswith("{", start):
        return _entries_in_braces(text)
    margin = text[:start].replace("\r", "\n").rpartition("\n")[2]
    entries = re.finditer(_ENTRY.format(f"(?:{re.escape(margin)})?"), text)
    return {entry[1]: entry[2] for entry in islice(entries, _MOST_KEYS)}


def _entries_in_braces(text: str) -> dict[str, str]:
    outermost = (piece for piece in islice(skim(text), _MOST_PIECES) if piece.depth == 1)
    found: dict[str, str] = {}
    for (key, colon), (_, value) in pairwise(pairwise(outermost)):
        if colon.kind == "colon" and len(found) < _MOST_KEYS:
            found[text[key.start : key.end].strip(" \"'")] = text[value.start : value.end]
    return found
