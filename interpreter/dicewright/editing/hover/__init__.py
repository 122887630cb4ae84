"""What is shown of the name, key or dice under the pointer.

answers        `hover`: decides what is under the pointer, and whether odds may be given
contents       what a hover holds
checked_code   the syntax at an offset, and what the checker knows there
descriptions   the doc, type and facts of each sort of name; columns has those of a column
base_values    what a house rule has changed
odds           the question that is asked of the solver
odds_rows      its answer as a few rows
rendering      a hover as Markdown or as plain text
"""

from dicewright.editing.hover.answers import hover
from dicewright.editing.hover.contents import Hover, HoverOdds, OddsRow
from dicewright.editing.hover.rendering import as_markdown, as_plain_text

__all__ = ["Hover", "HoverOdds", "OddsRow", "as_markdown", "as_plain_text", "hover"]
