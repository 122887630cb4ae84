"""Work for an idle worker, so that no later question waits for the solver's modules to be imported."""

from dicewright.api.rulesets import no_ruleset
from dicewright.browser.remote import Request, remote

_QUESTIONS = (
    "3d4kh2 + 1 >= 5",
    "2d4!",
    "2d4ro1 + dF",
    "count(3d4, >= 3)",
    "x = d4; if x > 2 then d4 else 0",
    "sets(3d4)",
)


@remote
def step(request: Request, number: int) -> bool:
    """Each step is short, since a real call may have to wait for it. Says whether there is another."""
    no_ruleset.odds(_QUESTIONS[number])
    return number + 1 < len(_QUESTIONS)
