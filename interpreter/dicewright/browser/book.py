"""A ruleset's book, and a game's sheets, as pages."""

from dicewright.api.calls import api_call
from dicewright.browser.remote import Request, remote
from dicewright.core.deadline import checkpoint
from dicewright.views.book.page import render
from dicewright.views.book.sheets import render_sheets

_PATIENCE = 600  # seconds
_DRAFT_WORK = 1_000_000  # enough for a few settings of each rule of an edition


@remote
def whole(request: Request, rules: str) -> str:
    """It reports a draft, whose panels have fewer settings, and then how much of the rest is done."""
    with api_call(_PATIENCE):
        ruleset = request.desk.ruleset(rules)
        request.report(render(ruleset, work=_DRAFT_WORK))
        page = render(ruleset, progress=request.report)
        checkpoint()  # the page takes a solve that ran out of time for a rule that fails
    return page


@remote
def sheets(request: Request, game: str) -> str:
    with api_call(_PATIENCE):
        opened = request.desk.game(game)
        page = render_sheets(opened.ruleset, opened._world, blank=False)
    return page
