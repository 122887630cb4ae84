"""The panel of controls and results that stands under a rule. `panels.css` and `panels.js` go with it."""

from markupsafe import Markup

from dicewright.api.definitions import Definition
from dicewright.api.rulesets import Ruleset
from dicewright.views.book.markup import fragment
from dicewright.views.book.names import Names, spaced
from dicewright.views.book.odds import odds_of


def panels_of(ruleset: Ruleset, topics: list[Definition], names: Names) -> dict[tuple[str, str], Markup]:
    """A panel for each topic that can have one, by its section and name. It stands under a heading of level 3."""
    panels = {}
    for section in ("rules", "random_tables"):  # apart, so that many tables leave the rules their share of the work
        rolling = {each.name: each for each in topics if each.section == section and each.rolls}
        for name, odds in odds_of(ruleset, list(rolling.values())).items():
            anchor = names.anchor(rolling[name])
            panels[section, name] = fragment("odds.html.jinja", odds=odds, anchor=anchor, rule=spaced(name))
    return panels
