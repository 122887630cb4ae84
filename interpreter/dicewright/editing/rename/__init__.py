"""Rename, in every file that builds on the one that declares the name.

planning       `rename`: what is refused, and which occurrences change
coincidences   where the rules may depend on how a name is spelled
respelling     the edit for each, with the quotes that its place needs
trial          tries the edits on a copy, and refuses them unless all means what it did
"""

from dicewright.editing.rename.planning import RenameTarget, rename, renameable

__all__ = ["RenameTarget", "rename", "renameable"]
