"""What a house rule, or the changes since a ruleset was opened, do to the everyday odds."""

from base64 import urlsafe_b64decode
from typing import NamedTuple

from dicewright.browser.remote import Request, remote
from dicewright.browser.tuning.trials import base_of, trying
from dicewright.views.changes import ShiftChart, shift_chart
from dicewright.views.labels import as_label

_MOST_EDITS = 30
_MOST_CHARTS = 8
_PATIENCE = 120  # seconds


class ShownEffects(NamedTuple):
    """`examples` are the base's that now come out otherwise. `reached` names uncharted rules that use the change."""

    edits: list[str]
    more_edits: int
    charts: list[ShiftChart]
    more_charts: int
    examples: list[str]
    reached: list[str]


@remote
def compare(request: Request, rules: str, opened: dict[str, str]) -> ShownEffects:
    """`opened` has the earlier contents of the changed files, in unpadded base64url. The edits are reported first."""
    desk = request.desk
    after = desk.ruleset(rules, _PATIENCE)
    if not (before := base_of(desk, after)):
        with trying(desk, {path: urlsafe_b64decode(data + "==") for path, data in opened.items()}):
            before = desk.workspace.load(rules, timeout=_PATIENCE)
    edits = [edit.text for edit in desk.workspace.diff(before, after, effects=False, timeout=_PATIENCE).edits]
    shown = ShownEffects(edits[:_MOST_EDITS], len(edits[_MOST_EDITS:]), [], 0, [], [])
    if not edits:
        return shown
    request.report(shown)
    found = desk.workspace.diff(before, after, effects="everyday", timeout=_PATIENCE)
    charted = {cases.rule for cases in found.everyday[:_MOST_CHARTS]}
    others = [as_label(name) for name in found.reached if name not in charted]
    return shown._replace(
        charts=list(map(shift_chart, found.everyday[:_MOST_CHARTS])),
        more_charts=len(found.everyday[_MOST_CHARTS:]),
        examples=[each.message for each in found.examples],
        reached=others[:_MOST_EDITS],
    )
