"""What stands under a table of odds: the chance of its condition, the best play, and where it is not exact."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import PureWindowsPath

from dicewright.api.distributions import Distribution
from dicewright.core.chances import decimal_text, fraction_text, percent
from dicewright.core.wording import listed, plural
from dicewright.views.terminal.outcomes import Result, Switches, View, answered
from dicewright.views.terminal.sweeps import condition_table, place_names, place_of
from dicewright.views.terminal.tables import Paragraph, TextTable

_MOST_ROWS = 40  # of the best play
_MOST_MESSAGES = 12


def notes_on(results: Sequence[Result], view: View) -> list[Paragraph]:
    exactness = [*_which_are_estimates(results, view), *caveats(answered(results), view.switches)]
    return [*_messages(results), *_condition(results, view), *_best_play(results, view), *exactness]


def _messages(results: Sequence[Result]) -> Iterator[str]:
    """Only those that hold for every column and row."""
    first, *others = (odds.said for odds in answered(results))
    shared = [message for message in dict.fromkeys(first) if all(message in other for other in others)]
    if shared:
        more = [f"And {len(shared) - _MOST_MESSAGES:,} more."] * (len(shared) > _MOST_MESSAGES)
        yield " ".join(["Before any die is rolled:", *shared[:_MOST_MESSAGES], *more])


def _condition(results: Sequence[Result], view: View) -> Iterator[Paragraph]:
    first = answered(results)[0]
    if first.chance is None:
        return
    opening = f"These are the odds when {first.when}"
    if all(odds.chance == first.chance for odds in answered(results)):
        about = "about " if any(odds.samples for odds in answered(results)) else ""
        yield f"{opening}, which has a chance of {about}{view.chance_text(first.chance)}."
    else:
        yield f"{opening}."
        yield condition_table(results, view)


def _best_play(results: Sequence[Result], view: View) -> Iterator[Paragraph]:
    results = [result for result in results if result.odds is not None]
    if not (best := answered(results)[0].best):
        return
    names, rows = place_names(results), list[list[str]]()
    plays = []
    for odds in answered(results):
        plays.append([*_strategy_rows(odds, view)])
        if sum(map(len, plays)) > _MOST_ROWS and plays[-1] != plays[0] and not view.every:
            break
    if not any(plays):
        yield f"There is nothing to choose here, so {view.switches.best} changes nothing."
        return
    if all(play == plays[0] for play in plays):
        names, rows = [], plays[0]
    else:
        for place, play in zip(map(place_of, results), plays, strict=False):
            rows += [[*([""] * len(place) if at else place), *row] for at, row in enumerate(play)]
    notes = ["Take the first line that fits."] * any(not row[-2] for row in rows)
    notes += [f"{view.switches.every} gives the play for the other values too."] * (len(plays) < len(results))
    aim = "greatest" if best == "max" else "least"
    yield TextTable([*names, "choice", f"play for the {aim} mean"], rows, heads=len(names) + 1, notes=notes)


def _strategy_rows(odds: Distribution, view: View) -> Iterator[list[str]]:
    for strategy in odds._strategies:
        lines = list(strategy.clauses)
        if strategy.unsettled:
            situations = plural(strategy.unsettled, "other situation" if lines else "situation")
            lines.append(f"no simple rule for {situations}{view.switches.see_decisions}")
        elif len(lines) == 2:
            lines = ["; ".join(lines)]
        yield from ([strategy.question * (at == 0), line] for at, line in enumerate(lines))


def caveats(distributions: Sequence[Distribution], switches: Switches) -> list[str]:
    """Sentences on where the chances are not exact, or rest on something that was decided for the player."""
    notes, first = [], distributions[0]
    if estimates := [odds for odds in distributions if odds.samples]:
        notes.append(_estimate_text(estimates, is_all=len(estimates) == len(distributions)))
    among = " in these cases" if first.when else ""
    if cutoff := _most(distributions, "explosion"):
        cut_short = f"an exploding die was cut short{switches.see_depth}"
        notes.append(f"The chance that {cut_short} is at most {_chance(cutoff)}{among}.")
    if cutoff := _most(distributions, "endless"):
        places = _places(distributions, "endless")
        where = f" at {listed(places, 'and', 4)}" if places else ""
        notes.append(
            f"The loop or recursion{where} has no last round, so it was followed only so far. The chance that it was "
            f"cut short is at most {_chance(cutoff)}{among}, and the outcomes are scaled to add up to 100%."
        )
    notes += [_repeat_text(distributions, place) for place in _places(distributions, "repeat")]
    if _most(distributions, "choice"):
        places = _places(distributions, "choice")
        where = f" ({listed(places, 'and', 4)})" if places else ""
        instead = switches.ask_for_exact_best if first.samples else switches.ask_for_best
        notes.append(f"The first option of each choice was taken{where}. For the best play, {instead}.")
    return notes


def _which_are_estimates(results: Sequence[Result], view: View) -> Iterator[str]:
    """A sentence that names the estimates, if some results are exact and some are not."""
    found = [result for result in results if result.odds is not None]
    places = [place_of(result) for result in found if result.odds is not None and result.odds.samples]
    if 0 < len(places) < len(found):
        names = place_names(found)
        cells = [", ".join(f"{name} {value}" for name, value in zip(names, place, strict=True)) for place in places]
        more = (
            f"; and {len(cells) - _MOST_ROWS:,} more, as {view.switches.csv} shows" if len(cells) > _MOST_ROWS else ""
        )
        yield f"Estimated: {'; '.join(cells[:_MOST_ROWS])}{more}. The others are exact."


def _estimate_text(estimates: Sequence[Distribution], is_all: bool) -> str:
    first, rolls = estimates[0], {odds.samples or 0 for odds in estimates}
    counted = min(sum(odds.weights) for odds in estimates)
    reach = percent(Fraction(min(1, 0.98 / math.sqrt(counted))))[:-1]
    least = "at least " if len(estimates) > 1 else ""
    kept = f" The condition held in {least}{counted:,} of them." if first.when else ""
    opening = "This is an estimate from" if is_all else "Each estimate is from"
    return (
        f"{opening} {'at least ' * (len(rolls) > 1)}{plural(min(rolls), 'roll')}, with seed {first.seed}.{kept}\n"
        f"With 95% confidence, each chance is within {reach} percentage points."
    )


def _repeat_text(distributions: Sequence[Distribution], place: str) -> str:
    """The figure is a number of times. It is the chance if the loop is come to once, and otherwise a bound on it."""
    times = _most(distributions, "repeat", place)
    opening = f"The repeat at {place} runs out before its until holds"
    bound = "at most " if len(distributions) > 1 or distributions[0].when else ""
    if times > 1:
        return f"{opening}, {bound}{decimal_text(times)} times in a roll on average."
    share = f"{percent(times)} of rolls" if times * 1000 > 1 else f"1 roll in {_round_down(1 / times)}"
    return f"{opening} in at most {share}."


def _place(file: str | None, line: int | None) -> str:
    return f"{PureWindowsPath(file).name}:{line}" if file else ""


def _places(distributions: Sequence[Distribution], kind: str) -> list[str]:
    places = (_place(each.file, each.line) for odds in distributions for each in odds.caveats if each.kind == kind)
    return list(dict.fromkeys(filter(None, places)))


def _most(distributions: Sequence[Distribution], kind: str, place: str | None = None) -> Fraction:
    """How many times it is expected, in the distribution where that is most."""

    def times(odds: Distribution) -> Fraction:
        fitting = (each for each in odds.caveats if each.kind == kind and place in (None, _place(each.file, each.line)))
        return sum((each.times for each in fitting), Fraction(0))

    return max(map(times, distributions))


def _chance(chance: Fraction) -> str:
    return percent(min(chance, Fraction(1))) if chance * 1000 > 1 else f"1 in {_round_down(1 / chance)}"


def _round_down(number: Fraction) -> str:
    digits = fraction_text(math.floor(number))
    return f"{int(digits):,}" if len(digits) <= 15 else f"10^{len(digits) - 1}"
