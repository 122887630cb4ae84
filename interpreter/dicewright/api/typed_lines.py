"""From a line as people type it at a prompt to the expression that it stands for.

Only what the language itself would refuse is read in another way, so an expression always keeps its meaning.
"""

import re
from collections.abc import Iterable, Iterator

from dicewright.api.bare_calls import QUOTED, ArgumentReader, is_plain, keyword_of, pieces, runs, the_one, words_of
from dicewright.api.calls import api_call
from dicewright.api.rollers import Roller
from dicewright.api.vocabulary import Vocabulary, named
from dicewright.checking.scripts import check_script
from dicewright.core import limits
from dicewright.core.display import is_name, show, spell
from dicewright.core.problems import DicewrightError, Fault
from dicewright.core.spans import Source, Span
from dicewright.core.text import Text, fold
from dicewright.core.wording import nearest
from dicewright.language.types import is_text
from dicewright.syntax.parser import Passage, parse_steps

_ALIKE = 0.8  # a word alone is taken for a misspelt call if it is so much like one
_NAME = r"[^\W\d]\w*"


def read_line(roller: Roller, line: str, names: Iterable[str] = ()) -> str:
    """`attack Ana Tull spend=1` gives `attack(Ana, Bosun_Tull, spend=1)`. `names` have values already."""
    if len(line) > limits.EXPRESSION_LENGTH:
        return line
    with api_call():
        names = tuple(names)
        vocabulary = Vocabulary(roller, names)
        expression = line
        for step, text in reversed([(step, _read_step(vocabulary, step)) for step in steps_of_line(line)]):
            expression = expression[: step.start] + text + expression[step.end :]
        expression = _with_whole_names(roller, vocabulary, expression, names)
    return expression


def read_question(roller: Roller, line: str, names: Iterable[str] = ()) -> str:
    """The same, for a line that may start with a label."""
    from dicewright.syntax.labels import split_label

    label, question = split_label(line)
    expression = read_line(roller, question, names)
    return expression if label is None else f"{label}: {expression}"


def only_looks_up(roller: Roller, expression: str) -> bool:
    """It rolls nothing, asks nothing, and calls no action, so there would be nothing to tell of it as a play."""
    world = roller._world
    with api_call() as faults:
        steps = parse_steps(Passage(expression), faults)
        script = check_script(world.rules, steps, (), world.sheets, world.templates, faults)
    return not (script.changes_game or script.rolls or script.chooses or script.idle_steps)


def whole_name(roller: Roller, written: str) -> str | None:
    """The name of the sheet that is meant, if any is."""
    with api_call():
        found = named(written, Vocabulary(roller).sheets)
        name = show(the_one(Span(Source(None, written), 0, len(written)), found)) if found else None
    return name


def steps_of_line(line: str) -> Iterator[Span]:
    step: Span | None = None
    for piece, depth in pieces(Span(Source(None, line), 0, len(line))):
        if depth == 0 and piece.text == ";":
            yield from [step] if step else []
            step = None
        else:
            step = step.to(piece) if step else piece
    yield from [step] if step else []


def callee_of(vocabulary: Vocabulary, words: list[Span]) -> tuple[str, int] | None:
    """What the first words call, and how many they are."""
    for span, after in runs(words, 0):
        if span.text in vocabulary.world.rules.routines:
            return span.text, after
        if callee := vocabulary.callees.get(fold(span.text)):
            return callee, after
    return None


def _read_step(vocabulary: Vocabulary, step: Span) -> str:
    words = words_of(step)
    target = keyword_of(words[0])
    call = _as_call(vocabulary, words[1:] if target else words, step.text)
    if target:
        vocabulary.variables.append(target)
    if call:
        return f"{target} = {call}" if target else call
    if _parses(step.text):
        return step.text
    joined = _with_names_joined(vocabulary, step.text)
    return joined if _parses(joined) else _with_text_quoted(vocabulary, step.text)


def _with_text_quoted(vocabulary: Vocabulary, step: str) -> str:
    """`Ana.notes = Owes the cook`."""
    if match := re.fullmatch(r"([\w. ]+?)\s*=\s*(\w[\w ,.:!?'’-]*)", step):
        path = _with_names_joined(vocabulary, match[1])
        if (type := vocabulary.type_at(path)) and is_text(type):
            return f"{path} = {spell(Text(match[2]))}"
    return step


def _as_call(vocabulary: Vocabulary, words: list[Span], step: str) -> str | None:
    if not words or not is_plain(words[0]):
        return None
    head, found = words[0].text, callee_of(vocabulary, words)
    is_value = vocabulary.is_value(head) or not is_name(head)
    if found is None and len(words) == 1:
        is_unknown = not is_value and not named(head, vocabulary.sheets)
        return f"{head}()" if is_unknown and nearest(head, vocabulary.world.rules.routines, _ALIKE) else None
    if found is None:  # the checker will say what was meant
        is_misspelt = not is_value and is_plain(words[1]) and bool(vocabulary.model.procedures)
        if not is_misspelt or _parses(step) or _parses(_with_names_joined(vocabulary, step)):
            return None
    callee, after = found or (head, 1)
    following = words[after].text if after < len(words) else ""
    if re.match(r"[.=*/<>]|[-+]=?$", following) and not re.match(r"\.\d", following):
        return None
    is_word = fold(head) in vocabulary.model.words and not vocabulary.is_variable(head)
    gives_a_list = is_word and following.startswith("[") and not named(head, vocabulary.sheets)  # a word has no items
    if (is_value or following.startswith("(")) and not gives_a_list and _parses(step):
        return None
    arguments = ArgumentReader(vocabulary, words[after:]).arguments(vocabulary.signature(callee))
    written = ", ".join(map(str, arguments))
    takes_a_list = callee == "remove" and len(arguments) > 1 and not vocabulary.is_routine(callee)
    return f"{callee}([{written}])" if takes_a_list else f"{callee}({written})"


def _parses(text: str) -> bool:
    try:
        parse_steps(Passage(text), [])
    except Fault:
        return False
    return True


def _with_names_joined(vocabulary: Vocabulary, text: str) -> str:
    """`Goblin 2.skills.Stay Up` becomes `Goblin_2.skills.Stay_Up`."""
    folded = fold(text)
    spaced = [name for name in vocabulary.constants if " " in name and name in folded]
    for name in sorted(spaced, key=len, reverse=True):
        if is_name(name.replace(" ", "_")):
            pattern = rf"{QUOTED}|\b({' +'.join(map(re.escape, name.split()))})\b"
            text = re.sub(pattern, lambda match: "_".join(match[1].split()) if match[1] else match[0], text, flags=re.I)
    return text


def _with_whole_names(roller: Roller, vocabulary: Vocabulary, expression: str, names: tuple[str, ...]) -> str:
    """A name that the checker does not know may be a part of a sheet's."""
    strangers = {name for name in re.findall(_NAME, expression) if not vocabulary.is_value(name)}
    parts = {name: found for name in strangers if (found := named(name, vocabulary.sheets))}
    while parts and (places := _unknown_names(roller, expression, names)):
        span = next((span for span in places if span.text in parts), None)
        if span is None:
            break
        expression = expression[: span.start] + spell(the_one(span, parts[span.text])) + expression[span.end :]
    return expression


def _unknown_names(roller: Roller, expression: str, names: tuple[str, ...]) -> list[Span]:
    try:
        roller.compile(expression, names)
    except DicewrightError as error:
        source = Source(None, expression)
        unknown = [
            each for each in error.problems if each.code == "unknown-name" and (each.file, each.line) == (None, 1)
        ]
        spans = [Span(source, each.column - 1, each.column - 1 + each.length) for each in unknown if each.column]
        return [span for span in spans if not expression[span.end :].lstrip().startswith("(")]
    return []
