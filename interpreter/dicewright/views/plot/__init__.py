"""Pictures of odds. `layout` chooses the panels, and `drawing` draws them with matplotlib."""

from collections.abc import Iterable

from dicewright.api.calls import Timeout, api_call
from dicewright.api.distributions import Distribution
from dicewright.api.rulesets import FilePath
from dicewright.core.deadline import checkpoint


def plot(
    distributions: Distribution | Iterable[Distribution],
    path: FilePath,
    *,
    title: str | None = None,
    timeout: Timeout = None,
) -> None:
    """Save a picture of one distribution, a sweep, or several side by side, as PNG or SVG by the file's ending."""
    from dicewright.core.catalogue import publishing as catalogue
    from dicewright.host.storage import replace_file
    from dicewright.views.output import destination
    from dicewright.views.plot.layout import lay_out

    with api_call(timeout):
        target = destination(path, "plot", (".png", ".svg"))
        given = [distributions] if isinstance(distributions, Distribution) else distributions
        listed = given if isinstance(given, list) else list(given) if isinstance(given, Iterable) else []
        if not listed or not all(isinstance(each, Distribution) for each in listed):
            raise catalogue.no_odds_to_plot()
        try:
            from dicewright.views.plot.drawing import draw
        except ImportError:
            raise catalogue.no_matplotlib() from None
        picture = draw(lay_out(listed, None if title is None else str(title)), target.suffix.lower()[1:])
        checkpoint()
        replace_file(target, picture)
