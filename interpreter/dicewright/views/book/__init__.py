"""A ruleset as one HTML page. `page` gathers it, `steps` and `phrases` word it, and `odds` solves its rules."""

from typing import TYPE_CHECKING

from dicewright.api.calls import Timeout, api_call
from dicewright.api.rulesets import FilePath, Ruleset, load
from dicewright.core.deadline import checkpoint

if TYPE_CHECKING:
    from dicewright.api.game_views import GameView


def book(
    ruleset: "Ruleset | GameView | FilePath", path: FilePath, *, blank: bool = False, timeout: Timeout = None
) -> None:
    """Save a ruleset as a self-contained HTML file, or of a game its sheets. Either may be given by its name or path.

    With `blank`, it saves an empty sheet of each kind.
    """
    from dicewright.api.game_views import GameView
    from dicewright.api.games import is_game_file, open_game
    from dicewright.host.storage import replace_file
    from dicewright.views.book.page import render
    from dicewright.views.book.sheets import render_sheets
    from dicewright.views.output import destination

    with api_call(timeout):
        target = destination(path, "book", (".html", ".htm"))
        subject = ruleset
        if not isinstance(subject, Ruleset | GameView):
            subject = open_game(subject) if is_game_file(subject) else load(subject)
        if isinstance(subject, GameView):
            page = render_sheets(subject.ruleset, subject._world, blank)
        else:
            page = render_sheets(subject, subject._world, blank) if blank else render(subject)
        checkpoint()  # the page takes a solve that ran out of time for a rule that fails
        replace_file(target, page.encode())
