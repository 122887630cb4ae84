"""Asking for real dice."""

from dicewright.api.prompts import DicePrompt
from dicewright.views.terminal.rolls import step_lines
from dicewright.views.terminal.screen import Screen

_SHORT_OPTIONS = 60  # characters; more are not listed
_FUDGE_SIGNS = {1: "+", -1: "-"}


def dice_prompt_lines(prompt: DicePrompt, screen: Screen) -> list[str]:
    """What has happened, and last the line on which the faces are typed: `Ana, Melee 4: 2d6? `."""
    lines = step_lines(prompt.trace, screen)
    if problem := prompt.problem:
        hint = f" {problem.hint}" if problem.hint else ""
        lines.append(screen.text(f"{problem.message[0].upper()}{problem.message[1:]}.{hint}", "dim"))
    purpose = dice_purpose(prompt)
    lead = screen.text(f"{purpose}: " if purpose else "", "bold")
    return [*lines, lead + screen.text(f"{dice_request(prompt)}?") + " "]


def dice_purpose(prompt: DicePrompt) -> str:
    return " ".join(filter(None, [prompt.caption, prompt.label and f"({prompt.label})"]))


def dice_request(prompt: DicePrompt) -> str:
    if prompt.die is None:
        names = list(map(str, prompt.options or ()))
        options = ", ".join(names)
        is_listed = len(options) <= _SHORT_OPTIONS and not all(name in prompt.term for name in names)
        return prompt.term + (f", {prompt.number} more" if prompt.so_far else "") + f" [{options}]" * is_listed
    if not prompt.so_far:
        return prompt.term
    signs = _FUDGE_SIGNS if prompt.die == "dF" else {}
    so_far = ", ".join(signs.get(face, str(face)) if isinstance(face, int) else str(face) for face in prompt.so_far)
    return f"{prompt.term} [{so_far}], {prompt.cause or 'and'} {prompt.number}{prompt.die}"
