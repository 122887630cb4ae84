"""Puts a roll's dice to a function, as they come."""

from random import Random

from dicewright.api.choosers import news_of
from dicewright.api.dice_sources import faces_and_asker
from dicewright.api.prompts import DiceAsker, DicePrompt
from dicewright.core.wording import shorten
from dicewright.evaluation.real_dice import RealDice, Wanted
from dicewright.evaluation.typed_faces import ONE_OPEN, REST_OPEN, die_name, read_faces
from dicewright.language.dice.face_names import Face
from dicewright.language.dice.items import ItemTerm
from dicewright.language.dice.terms import Term

_SIGNS = frozenset("+-−0")


def real_dice(given: list[Face], generator: Random, asker: DiceAsker | None) -> RealDice:
    def ask(wanted: Wanted) -> list[Face]:
        assert asker
        term, number, so_far, cause, caption, label, fault = wanted
        die = die_name(term.faces) if isinstance(term, Term) else None
        options = None if isinstance(term, Term) else list(dict.fromkeys(term.names.by_place))
        notation, problem = shorten(str(term).removesuffix(f"[{label}]")), fault.problem() if fault else None
        answer = asker(DicePrompt(notation, number, die, options, so_far, cause, caption, label, news_of(run), problem))
        faces = faces_and_asker(answer)[0]
        return _taken_apart(answer, term, number) or faces if isinstance(answer, str) and len(faces) < number else faces

    run = RealDice(given, generator.getrandbits, ask if asker else None)
    return run


def _taken_apart(answer: str, term: Term | ItemTerm, number: int) -> list[Face]:
    """`+-0` for three Fudge dice, or `ace king` for two cards. Nothing, if it cannot be read so."""
    if isinstance(term, Term):
        parts = list("".join(answer.split()))
        fits = die_name(term.faces) == "dF" and set(parts) <= _SIGNS
    else:
        parts = answer.split()
        fits = all(part in (ONE_OPEN, REST_OPEN) or term.names.places_of(part) for part in parts)
    return read_faces(",".join(parts)) if fits and (len(parts) == number or REST_OPEN in parts) else []
