"""What can be played, one action to a line."""

from dicewright.api.rulesets import Ruleset
from dicewright.core.wording import shorten
from dicewright.views.terminal.screen import Screen
from dicewright.views.terminal.tables import TextTable, text_lines

_LEAST_ROOM = 20  # characters, for what an action does


def action_lines(ruleset: Ruleset, screen: Screen) -> list[str]:
    """Each as it is typed without brackets, with the first sentence of its doc."""
    docs = {
        " ".join([each.name, *(part.name.upper() for part in each.parameters if part.required)]): each.doc or ""
        for each in ruleset.definitions
        if each.section == "actions"
    }
    if not docs:
        return ["These rules have no actions."]
    room = max(_LEAST_ROOM, screen.width - max(map(len, docs)) - 2)
    rows = [[call, shorten(doc.partition(". ")[0].strip().removesuffix("."), room)] for call, doc in docs.items()]
    return text_lines([TextTable(["action", "does"], rows)], screen)
