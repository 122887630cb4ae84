"""Every declaration and use of every name. Navigation, rename, hover and highlighting all read it.

occurrences   what the index holds, and when two names are one thing
building      the index of an analysis, put together from the next three
in_code       expressions, steps and messages, by the checker's references
in_data       cells, defaults and sheets
in_rulesets   the keys of definitions, and the names inside types and paths
families      the files nearby that share a name
"""

from dicewright.editing.index.building import index_of, occurrence_at
from dicewright.editing.index.occurrences import BUILT_IN, Identity, Occurrence

__all__ = ["BUILT_IN", "Identity", "Occurrence", "index_of", "occurrence_at"]
