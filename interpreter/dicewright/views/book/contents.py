"""Decides where each definition stands in the book, and which topics use it."""

from collections.abc import Iterator

from dicewright.api.definitions import Chapter, Definition
from dicewright.api.outlines import Address, Outline, address_of
from dicewright.core.text import fold

# The chapters of a ruleset that has none, each with its sections
_USUAL_CHAPTERS = {
    "Rules": ("ladders", "rules"),
    "Actions": ("actions", "triggers"),
    "Random tables": ("random_tables",),
    "Tables": ("tables",),
    "Characters": ("sheet", "always", "creation", "sheets", "templates"),
    "The game": ("game", "game always", "options", "types"),
}
_LEFTOVERS = "More rules"


class Arrangement:
    """Of the definitions that have a place on the page. A helper's uses count as those of its callers."""

    def __init__(self, definitions: list[Definition], outlines: dict[Address, Outline]) -> None:
        self.at, self.outlines = {address_of(each): each for each in definitions}, outlines
        self.users: dict[Address, list[Definition]] = {}
        self.triggers: dict[Address, list[Definition]] = {}  # by the action that they follow
        for address, each in self.at.items():
            for used in () if each.helper else self._uses(address):
                self.users.setdefault(used, []).append(each)
            for action in outlines[address].follows:
                self.triggers.setdefault(("actions", fold(action)), []).append(each)

    def _uses(self, address: Address) -> dict[Address, None]:
        found: dict[Address, None] = {}
        waiting = [address]
        for caller in waiting:
            new = [used for used in self.outlines[caller].uses if used not in found and used != address]
            found |= dict.fromkeys(new)
            waiting += [used for used in new if used in self.at and self.at[used].helper]
        return found

    def helpers_of(self, definition: Definition) -> list[Definition]:
        used = (self.at.get(each) for each in self.outlines[address_of(definition)].uses)
        return [each for each in used if each and each.helper and each is not definition]

    def host_of(self, trigger: Definition) -> Definition | None:
        """The action under which a trigger stands in full. One that its author put in another chapter has none."""
        actions = (self.at["actions", fold(name)] for name in self.outlines[address_of(trigger)].follows)
        return next((each for each in actions if not each.helper and trigger.chapter in (None, each.chapter)), None)

    def chapters(self, written: list[Chapter]) -> list[Chapter]:
        """With only the definitions that stand by themselves, and every such one."""
        standing = {at: each for at, each in self.at.items() if not each.helper and not self.host_of(each)}
        homes = {address_of(each): chapter.title for chapter in written for each in chapter.definitions}
        loose = [at for at in standing if at not in homes]
        if written:
            for at in loose * 2:  # one may belong with another that comes after it
                if at not in homes and (home := next(filter(None, map(homes.get, self._related(at))), None)):
                    homes[at] = home
            homes |= {at: _LEFTOVERS for at in loose if at not in homes}
        else:
            homes = {
                at: title
                for title, sections in _USUAL_CHAPTERS.items()
                for section in sections
                for at in loose
                if at[0] == section
            }
        found = {chapter.title: chapter._replace(definitions=[]) for chapter in written}
        for at, title in homes.items():
            if at in standing:
                found.setdefault(title, Chapter(title, None, None, [])).definitions.append(standing[at])
        return [chapter for chapter in found.values() if chapter.definitions or chapter.doc]

    def _related(self, address: Address) -> Iterator[Address]:
        """Closest first: what it follows, what uses it, the rules that it calls, and all else that it uses."""
        outline = self.outlines[address]
        yield from (("actions", fold(name)) for name in outline.follows)
        for user in self.users.get(address, ()):
            yield address_of(self.host_of(user) or user)
        yield from sorted(outline.uses, key=lambda used: used[0] not in ("rules", "actions"))
        if address[0] in ("sheet", "always", "creation", "game"):
            yield from (at for at in self.at if at[0] == address[0])
