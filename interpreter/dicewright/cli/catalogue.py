"""The command line's own part of the catalogue: faults that speak of commands, flags and the prompt."""

from collections.abc import Iterable, Sequence

from dicewright.core.problems import Fault
from dicewright.core.quoting import expression_word
from dicewright.core.wording import Hint, listed, nearest, shorten, suggest


class Misuse(Fault):
    """The command itself was typed wrongly, which has an exit status of its own."""

    def __init__(self, message: str, hint: Hint) -> None:
        super().__init__("usage", message, hint)


# ---- Arguments. `command` is what was typed to reach them: "dicewright roll".


def misused(command: str, message: str) -> Misuse:
    return Misuse(message, f"See {command} --help.")


def unknown_command(name: str, commands: Iterable[str]) -> Misuse:
    rolls = any(character.isdigit() for character in name)
    hint = f"To roll it, type: dicewright roll {expression_word(name)}" if rolls else suggest(name, commands)
    return Misuse(f'there is no command "{name}"', hint)


def unknown_flag(command: str, flag: str, flags: Iterable[str]) -> Misuse:
    by_word = {each.lstrip("-"): each for each in flags}
    message = f"there is no option {flag}"
    if near := nearest(flag.lstrip("-"), by_word, cutoff=0.7):
        return Misuse(message, f"Did you mean {by_word[near]}?")
    return misused(command, message)


def flags_clash(flags: Iterable[str]) -> Misuse:
    return Misuse(f"{' and '.join(flags)} do not go together", "Choose one of them.")


def wrong_flag_value(command: str, flag: str, needs: str, given: str) -> Misuse:
    return misused(command, f'{flag} needs {needs}, not "{given}"')


def server_at_a_terminal() -> Misuse:
    return Misuse(
        "this is the language server, which an editor starts and talks to",
        "Set your editor to run dicewright lsp for YAML files. To check a file here, use dicewright validate FILE.",
    )


def swept_twice(flag: str, name: str) -> Misuse:
    return Misuse(f'{flag} names "{name}" twice', f"List its values once: {name}=1,2,3")


def several_rulesets(command: str) -> Misuse:
    return Misuse(f"{command} takes one ruleset", "Only odds puts several side by side.")


def several_conditions() -> Misuse:
    return Misuse("--when is given more than once", 'Join the conditions with and: --when "r > 2 and r < 5"')


def several_files(pattern: str, files: Sequence[str]) -> Misuse:
    return Misuse(f"{pattern} fits {len(files)} files, and one is needed", f"Name one: {listed(files)}.")


def single_quotes_in_cmd() -> Fault:
    message = "the single quotes make this a text, so it is not worked out"
    hint = 'The Command Prompt knows only double quotes. Put those around an expression: "2d6 + 3"'
    return Fault("other-meaning", message, hint, severity="warning")


# ---- What the arguments name


def option_without_ruleset(name: str) -> Fault:
    return Fault("unknown-name", f'there is no option "{name}"', "Options belong to a ruleset: add -r NAME.")


def option_of_no_ruleset(name: str, options: Iterable[str]) -> Fault:
    return Fault("unknown-name", f'none of these rulesets has an option "{name}"', suggest(name, options))


def no_character_to_show(name: str, characters: Iterable[str]) -> Fault:
    return Fault("unknown-name", f'there is no character "{name}"', suggest(name, characters))


def no_move_to_plot() -> Fault:
    return Fault("bad-value", "no odds moved, so there is nothing to plot", "Add an expression to compare.")


# ---- The prompt


def needs_more(word: str, needs: str) -> Misuse:
    return Misuse(f"{word} needs something after it", f"Type {word} {needs}.")


def unknown_prompt_command(word: str, meant: str) -> Misuse:
    return Misuse(f'there is no command "{shorten(word)}"', f"Did you mean {meant}?")


def takes_nothing(word: str) -> Misuse:
    return Misuse(f"{word} takes nothing after it", f"Type {word} alone, as often as you need.")


def no_line_to_undo() -> Fault:
    return Fault("cannot-undo", "there is no line to take back", "Only lines since the files were last read can be.")


def needs_one_play(flag: str) -> Misuse:
    return Misuse(f"{flag} needs an expression to go with", f"At the prompt, add {flag} to the line that it is for.")


def set_needs_value(name: str) -> Misuse:
    return Misuse(f'set needs a value for "{name}"', f"Type set {name}=VALUE.")


def no_ruleset_to_show() -> Misuse:
    return Misuse("there is no ruleset to show", "Choose one with: use RULESET")


# ---- How a command can end


def interrupted() -> Fault:
    return Fault("interrupted", "stopped by Ctrl-C")


def no_answer_typed(for_dice: bool) -> Fault:
    awaited = "the dice were given" if for_dice else "the choice was made"
    return Fault("interrupted", f"the input ended before {awaited}", "Nothing was changed.")


def unwritable(file: str | None, reason: str, disk_full: bool) -> Fault:
    hint = "Make room on the disk, or send it somewhere else." if disk_full else "Send it somewhere else."
    return Fault("cannot-save", f"{file or 'the output'} could not be written: {reason.lower()}", hint)


def internal(kind: str, detail: str) -> Fault:
    message = f"Dicewright itself went wrong ({kind}: {shorten(detail, 200)})"
    return Fault("internal", message, "This is not your mistake. Please report it, with the command that you typed.")
