"""Turns the place where parsing stopped into a fault, with a fix wherever the text shows what was meant.

Patterns see only a short window of the text, and every other search is one pass. A fix is offered only if the parser
gets past it.
"""

import re
from collections.abc import Iterator

from dicewright.core.catalogue import syntax as catalogue
from dicewright.core.problems import Fault, Rewrite
from dicewright.syntax.brackets import CLOSERS, closing_bracket, landmarks, open_brackets
from dicewright.syntax.grammar import ParseError, parse
from dicewright.syntax.mistakes import DICE, HERE, MISTAKES, Substitution
from dicewright.syntax.passage import Passage

_WINDOW = 80  # characters on each side
_WORD = re.compile(r"\w+|[<>=!&|*^]+|.", re.S)
_QUOTE = r""""[^"]*"|'[^']*'|[“”„][^“”„"]*[“”"]|[‘’][^‘’']*[‘’']"""
_CAPITAL_KEYWORD = r"\b(IF|If|THEN|Then|ELSE|Else|FOR|For|IN|In|AND|And|OR|Or|NOT|Not)\b"

# Words after a roll that are more than a note, so that making them a label would roll something else.
_MEANINGFUL = (
    r"(?i)[0-9_]|^.{1,3}$|^(plus|minus|times|over|twice|thrice|half|halved|double|triple|divid|round|crit|even|sort"
    r"|uniq|high|low|best|worst|succ|fail|hits|min|max|aver|pen|comp|open|wild|bonus|each|again|less|more|above|below)"
)


def explain(passage: Passage, error: ParseError) -> Fault:
    return _Diagnosis(passage, error).fault()


class _Diagnosis:
    def __init__(self, passage: Passage, error: ParseError) -> None:
        self.passage, self.text, self.expected = passage, passage.text, error.expected
        self.ended = error.position == len(self.text)
        self.start = len(self.text.rstrip()) if self.ended else error.position
        word = None if self.ended else _WORD.match(self.text, self.start)
        self.end = word.end() if word else self.start
        self.found = self.text[self.start : self.end]
        self.span = passage.span(self.start, self.end)
        self.opened = open_brackets(self.text[: self.start])
        self.window, self.window_start = self.cut_window()

    def cut_window(self) -> tuple[str, int]:
        """The text around the place, and where it starts. An end that was cut has a …, so that ^ and $ do not match."""
        first, last = max(0, self.start - _WINDOW), self.start + _WINDOW
        before = "…" * (first > 0) + self.text[first : self.start]
        after = self.text[self.start : last] + "…" * (last < len(self.text))
        return before.replace(HERE, "…") + HERE + after.replace(HERE, "…"), self.start - len(before)

    def fault(self) -> Fault:
        if not re.sub(r"#[^\n]*|;", "", self.text).strip():
            return catalogue.empty(self.passage.span(0, 0))
        return (
            self.capital_keyword()
            or self.unclosed_quote()
            or self.known_mistake()
            or self.wrong_brackets()
            or self.missing_keyword()
            or self.unclosed_bracket()
            or self.unexpected()
        )

    def edit(self, start: int, end: int, replacement: str, purpose: str = "") -> list[Rewrite]:
        """The rewrite, if the text then parses, or at least to beyond the first token after it."""
        edited = self.text[:start] + replacement + self.text[end:]
        try:
            parse(edited)
        except ParseError as error:
            if not edited[start + len(replacement) : error.position].strip():
                return []
        return [catalogue.rewrite(self.passage.span(start, end), replacement, purpose)]

    def capital_keyword(self) -> Fault | None:
        """One fix mends them all, since `IF` is seldom alone."""
        stopped_at = re.fullmatch(_CAPITAL_KEYWORD, self.found)
        if not stopped_at and not re.search(rf"\b(IF|If|NOT|Not)\s+{HERE}", self.window):
            return None
        words = [word for word in re.finditer(rf"{_QUOTE}|#[^\n]*|\.\w+|{_CAPITAL_KEYWORD}", self.text) if word[1]]
        if not words:
            return None
        letters = list(self.text)
        for word in words:
            letters[word.start() : word.end()] = word[0].lower()
        start, end = words[0].start(), words[-1].end()
        return catalogue.capital_keyword(self.span, self.edit(start, end, "".join(letters[start:end])))

    def unclosed_quote(self) -> Fault | None:
        if self.ended or self.found not in "\"'“”„‘’" or re.compile(_QUOTE).match(self.text, self.start):
            return None
        return None if re.search(rf"[^\W\d]{HERE}['’]\w", self.window) else catalogue.unclosed_quote(self.span)

    def known_mistake(self) -> Fault | None:
        for mistake in MISTAKES:
            if re.search(mistake.pattern, self.window, re.S):
                return mistake.entry(self.span, [rewrite for fix in mistake.fixes for rewrite in self.apply(fix)])
        return None

    def apply(self, fix: Substitution) -> list[Rewrite]:
        match = re.search(fix.pattern, self.window, re.S)
        if not match or "…" in match["old"]:
            return []
        here = self.window.index(HERE)
        start, end = (self.window_start + place - (place > here) for place in match.span("old"))
        return self.edit(start, end, match.expand(fix.template), fix.purpose)

    def wrong_brackets(self) -> Fault | None:
        if not self.opened:
            return None
        opening = self.opened[-1]
        if self.text[opening] == "{" and self.found == ":":
            return catalogue.record_in_braces(self.span, self.as_records(opening))
        if self.text[opening] != "(" or self.found != "," or "NAME" in self.expected:
            return None
        closing = closing_bracket(self.text, opening)
        if closing is None or re.match(r"[\w!]", self.text[opening - 1 : opening]):
            return None
        inside = self.text[opening + 1 : closing]
        if keeps := re.compile(r"(?i)([kd][hl]?[0-9]*)+(?![\w(])").match(self.text, closing + 1):
            group = f"{{{inside}}}{keeps[0]}"
            if opening == 0 and self.passage.source.name:
                group = f"({group})"  # YAML would take a leading brace for a mapping
            rewrites = self.edit(opening, keeps.end(), group, "choose among the totals")
        elif re.match(r"\w", self.text[closing + 1 : closing + 2]):
            rewrites = []
        else:
            rewrites = self.edit(opening, closing + 1, f"[{inside}]", "make a list")
        return catalogue.comma_in_parentheses(self.span, rewrites)

    def as_records(self, opening: int) -> list[Rewrite]:
        """Respell this `{a: 1}`, and every later one, as a call of `record`."""
        pieces, is_record, copied = [], [], opening
        for start, end, piece in self.record_marks(opening):
            if piece in ("{", "record("):
                is_record.append(piece != "{")
            elif piece == "}" and is_record and is_record.pop():
                piece = ")"
            pieces += [self.text[copied:start], piece]
            copied = end
        return self.edit(opening, copied, "".join(pieces))

    def record_marks(self, opening: int) -> Iterator[tuple[int, int, str]]:
        """Each brace, and each `key:`, with what it becomes. Which closing braces change is left to the caller."""
        key = r"""(?P<quote>["']?)(?<!\w)(?P<key>\w+)(?P=quote):\s*"""
        marks = re.compile(rf"{key}|{_QUOTE}|(?P<record>\{{(?=\s*[\"']?\w+[\"']?:))|[{{}}]")
        for mark in marks.finditer(self.text, opening):
            if mark["key"]:
                yield *mark.span(), f"{mark['key']}="
            elif mark[0] in ("{", "}"):
                yield *mark.span(), "record(" if mark["record"] else mark[0]

    def missing_keyword(self) -> Fault | None:
        before = self.text[self.opened[-1] if self.opened else 0 : self.start]
        words = re.findall(r"\b(?:if|then|else|for)\b", before)
        if "for" in words or self.found not in ("", ")", "]", ",", ";", ":", "else"):
            return None
        if "THEN" in self.expected and words.count("if") > words.count("then"):
            return catalogue.missing_then(self.span)
        if "ELSE" in self.expected and words.count("then") > words.count("else"):
            return catalogue.missing_else(self.span)
        return None

    def unclosed_bracket(self) -> Fault | None:
        is_complete = self.found in (")", "]", "}", ";") and "NAME" not in self.expected
        if not self.opened or not (self.ended or is_complete):
            return None
        opening = self.opened[-1]
        opener, closer = self.text[opening], CLOSERS[self.text[opening]]
        span = self.passage.span(opening, opening + 1)
        if any(mark[0].startswith("#") and closer in mark[0] for mark in landmarks(self.text, opening)):
            return catalogue.closer_in_comment(opener, span)
        if self.found in ("", ";"):
            closers = "".join(CLOSERS[self.text[place]] for place in reversed(self.opened))
            rewrites = self.edit(self.start - 1, self.start, self.text[self.start - 1] + closers)
            rewrites = [rewrite._replace(title=f"Add {closers[:20]}") for rewrite in rewrites]
        elif any(CLOSERS[self.text[place]] == self.found for place in self.opened):
            rewrites = self.edit(self.start, self.end, closer + self.found)
        else:
            rewrites = self.edit(self.start, self.end, closer)
        return catalogue.unclosed_bracket(opener, closer, span, rewrites)

    def unexpected(self) -> Fault:
        start, found, span = self.start, self.found, self.span
        if self.ended:
            last = _WORD.findall(self.text[max(0, start - _WINDOW) : start])[-1]
            return catalogue.unfinished(last, self.passage.span(start - 1, start))
        if found in CLOSERS.values() and not self.opened:
            return catalogue.unopened_bracket(found, span, self.edit(start, self.end, ""))
        if "NAME" in self.expected or "FIELD" in self.expected:
            return catalogue.missing_value(found, span)
        before = self.text[:start].rstrip()
        previous = re.split(r"[\s(\[,=]", before[-_WINDOW:])[-1] or before[-20:]
        if not re.match(r"[\w\"']", found):
            return catalogue.unexpected_sign(found, previous, span)
        if re.search(rf"{DICE}$|^[0-9]+$", previous):
            if label := self.as_label(previous, len(before)):
                return catalogue.word_after_roll(found, previous, span, label)
        elif previous.isidentifier() and found.isidentifier():
            return catalogue.word_after_name(found, previous, span)
        return catalogue.missing_operator(found, previous, span)

    def as_label(self, roll: str, roll_end: int) -> Rewrite | None:
        """Only for plain words that stand apart from the roll, since letters that touch it are meant as notation."""
        words = re.compile(r"\w+( \w+)*").match(self.text, self.start)
        if not words or roll_end == self.start or any(re.search(_MEANINGFUL, word) for word in words[0].split()):
            return None
        rewrites = self.edit(roll_end - len(roll), words.end(), f"{roll}[{words[0]}]", "make it a label")
        return rewrites[0] if rewrites else None
