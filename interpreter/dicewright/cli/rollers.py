"""From `-r`, `--set` and `--game` to something that rolls. Plain dice import nothing that opens files."""

from collections.abc import Mapping, Sequence

from dicewright.api.rollers import Roller, without_rules
from dicewright.cli import catalogue
from dicewright.core.text import fold


def roller_for(ruleset: str | None, settings: Mapping[str, str], game: str | None) -> Roller:
    if game is not None:
        from dicewright.api.games import open_game

        return open_game(game, ruleset=ruleset, options=settings)
    if ruleset is not None:
        from dicewright.api.rulesets import load

        return load(ruleset, options=settings)
    if settings:
        raise catalogue.option_without_ruleset(min(settings))
    return without_rules()


def rollers_for(rulesets: Sequence[str], settings: Mapping[str, str], game: str | None) -> list[Roller]:
    """Each ruleset takes the settings that it has options for. A setting that none has is an error."""
    if len(rulesets) < 2:
        return [roller_for(rulesets[0] if rulesets else None, settings, game)]
    known = [list(roller_for(ruleset, {}, None).options) if settings else [] for ruleset in rulesets]
    shares = [{name: value for name, value in settings.items() if fold(name) in map(fold, names)} for names in known]
    for name in settings:
        if not any(name in share for share in shares):
            raise catalogue.option_of_no_ruleset(name, dict.fromkeys(option for names in known for option in names))
    return [roller_for(ruleset, share, game) for ruleset, share in zip(rulesets, shares, strict=True)]
