"""The Odds screen's questions."""

from dicewright.api.rulesets import no_ruleset
from dicewright.browser.remote import Request, remote


@remote
def mean(request: Request, expression: str, rules: str | None) -> str:
    roller = request.desk.ruleset(rules) if rules else no_ruleset
    return str(roller.odds(expression, timeout=2).mean)
