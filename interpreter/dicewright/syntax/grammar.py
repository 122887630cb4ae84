"""Lark compiles the grammar to LALR tables, which ship as plain data beside it and are run here.

Importing Lark and loading its own cache takes longer than all the rest of a roll, so it is imported only to compile an
edited grammar. A test checks that these tables give the very trees that Lark's parser does.
"""

import marshal
import re
from _thread import allocate_lock
from collections.abc import Iterator, Set
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

from dicewright.core.deadline import checkpoint
from dicewright.core.digests import blake2b
from dicewright.core.resources import package_text, read_compiled, write_compiled

if TYPE_CHECKING:
    from lark import Lark
    from lark.grammar import Rule

END = "$END"


# The grammar's rules and aliases that leave a node in the parse tree. A test checks that none is missing.
NodeType = Literal[
    "script", "assignment", "conditional", "either", "both", "prefix", "comparison", "range", "sum", "product",
    "number", "field", "index", "name", "text", "constant", "call", "list", "comprehension", "parens", "clause",
    "argument", "dice", "group", "faces", "modifier", "amount", "test",
]  # fmt: skip


class Token(NamedTuple):
    terminal: str
    start: int
    end: int


class ParseNode(NamedTuple):
    """What a rule of the grammar matched, punctuation included."""

    type: NodeType
    children: list["Token | ParseNode"]
    start: int
    end: int


Child = Token | ParseNode


class ParseError(Exception):
    """No rule goes on at `position`, where one of the `expected` symbols would have let it."""

    def __init__(self, position: int, expected: Set[str]) -> None:
        super().__init__(position, expected)
        self.position = position
        self.expected = expected


def lark_parser(**options: Any) -> "Lark":
    from lark import Lark

    grammar = package_text("grammar", "expression.lark")
    return Lark(grammar, parser="lalr", start="script", keep_all_tokens=True, maybe_placeholders=False, **options)


# The rule's name, how many symbols it takes, the type of the node that it makes, and whether a lone child is that node.
_Reduction = tuple[str, int, NodeType, bool]
_Actions = dict[int, dict[str, int | _Reduction]]  # by state and symbol: the state to shift to, or a reduction
_Compiled = tuple[_Actions, dict[str, tuple[str, str]], str, int, int]


class Tables:
    """The compiled grammar, with what the lexer has learnt about each state."""

    def __init__(self, compiled: _Compiled) -> None:
        self.actions, patterns, ignored, self.start_state, self.end_state = compiled
        self.ignored = re.compile(ignored)
        self._terminals: dict[tuple[int, str], list[tuple[str, str]]] = {}
        self._starting_with = cache(
            lambda initial: [(name, pattern) for name, (pattern, initials) in patterns.items() if initial in initials]
        )
        self.regex = cache(_compiled)  # each on first use, since a roll needs few of them

    def terminals(self, state: int, character: str) -> list[tuple[str, str]]:
        """Only what may come next is tried, which is how `d` can be a die in one place and a name in another."""
        key = state, character if character.isascii() else ""
        if key not in self._terminals:
            self._terminals[key] = [each for each in self._starting_with(key[1]) if each[0] in self.actions[state]]
        return self._terminals[key]


def _compiled(pattern: str, for_ascii: bool) -> re.Pattern[str]:
    """Sets of wide characters are slow to compile. ASCII text cannot tell those from any other that it lacks."""
    return re.compile("".join([each if each.isascii() else "\x80" for each in pattern]) if for_ascii else pattern)


def _compile() -> _Compiled:
    from dicewright.syntax.initials import initials

    lark = lark_parser(lexer="basic")
    table = lark.parse_interactive("").parser_state.parse_conf.parse_table
    terminals = sorted(lark.terminals, key=lambda t: (-t.priority, -t.pattern.max_width, -len(t.pattern.value), t.name))

    def action(target: "int | Rule") -> int | _Reduction:
        if isinstance(target, int):
            return in_order.index(target)
        name = str(target.origin.name)
        node_type = cast(NodeType, str(target.alias or name))
        return name, len(target.expansion), node_type, target.options.expand1 and not target.alias

    rows = {state: sorted((str(symbol), to) for symbol, (_, to) in row.items()) for state, row in table.states.items()}
    for state in (in_order := [table.start_states["script"]]):  # Lark numbers the states anew each time
        in_order += [to for _, to in rows[state] if isinstance(to, int) and to not in in_order]
    actions = {number: {symbol: action(to) for symbol, to in rows[state]} for number, state in enumerate(in_order)}
    patterns = {str(terminal.name): terminal.pattern.to_regexp() for terminal in terminals}
    ignored = "|".join(patterns[name] for name in lark.ignore_tokens)
    lexicon = {name: (pattern, initials(pattern)) for name, pattern in patterns.items()}
    return actions, lexicon, f"(?:{ignored})+", 0, in_order.index(table.end_states["script"])


def _grammar_digest() -> str:
    return blake2b(package_text("grammar", "expression.lark").encode(), digest_size=8).hexdigest()


def tables_text() -> str:
    """What grammar/expression.tables.json should hold. In it, reductions are numbered from -1 downwards."""
    import json

    actions, *rest = _compile()
    reductions = sorted({to for row in actions.values() for to in row.values() if isinstance(to, tuple)})
    rows = [
        {symbol: to if isinstance(to, int) else ~reductions.index(to) for symbol, to in row.items()}
        for row in actions.values()
    ]
    lines = (json.dumps(part, separators=(",", ":")) for part in (_grammar_digest(), rest, reductions, *rows))
    return "[\n" + ",\n".join(lines) + "\n]\n"


def _ready_made() -> _Compiled | None:
    """None if the grammar has been edited since."""
    import json

    digest, (lexicon, ignored, start, end), listed, *rows = json.loads(
        package_text("grammar", "expression.tables.json")
    )
    reductions = list(map(tuple, listed))
    actions: _Actions = {
        state: {symbol: to if to >= 0 else reductions[~to] for symbol, to in row.items()}
        for state, row in enumerate(rows)
    }
    return (actions, lexicon, ignored, start, end) if digest == _grammar_digest() else None


@cache
def _load_tables() -> Tables:
    """The cache has them in a form that is quicker to read."""
    if saved := read_compiled("grammar"):
        return Tables(marshal.loads(saved))
    compiled = _ready_made() or _compile()
    write_compiled("grammar", marshal.dumps(compiled))
    return Tables(compiled)


_loading = allocate_lock()


def _tables() -> Tables:
    with _loading:
        return _load_tables()


def parse(text: str) -> ParseNode:
    """The shift-reduce loop. It keeps its own stack, so no depth of brackets can overflow Python's."""
    tables = _tables()
    actions, states, position = tables.actions, [tables.start_state], 0
    stack: list[Child] = []
    while True:
        checkpoint()
        token = _next_token(tables, states[-1], text, position)
        while isinstance(action := actions[states[-1]].get(token.terminal), tuple):
            rule, length, node_type, inline_lone_child = action
            last = stack[-1]
            if length > 1 or not inline_lone_child or (type(last) is ParseNode and last.type[0] == "_"):
                stack[-length:] = [_reduce(stack[-length:], node_type, inline_lone_child)]
            del states[-length:]
            goto = actions[states[-1]][rule]
            assert isinstance(goto, int)
            states.append(goto)
            if goto == tables.end_state and token.terminal == END:
                assert isinstance(stack[0], ParseNode)
                return stack[0]
        if action is None:
            raise ParseError(token.start, actions[states[-1]].keys())
        states.append(action)
        stack.append(token)
        position = token.end


def tokens_despite_errors(text: str) -> Iterator[Token]:
    """The tokens that `parse` reads. After an error it starts afresh: before a value if it can, or else after one."""
    tables = _tables()
    fresh, position = [tables.start_state], 0
    after_a_value = _shifted(tables, fresh, "NAME") or fresh
    states = fresh
    while True:
        checkpoint()
        for tried in (states, fresh, after_a_value):
            if (token := _next_token(tables, tried[-1], text, position)).terminal:
                break
        if token.terminal == END:
            return
        if token.terminal:
            yield token
        states, position = _shifted(tables, tried, token.terminal) or fresh, max(token.end, token.start + 1)


def _shifted(tables: Tables, before: list[int], terminal: str) -> list[int] | None:
    """The parser's states once it has taken a terminal, if it can."""
    states = before.copy()
    while isinstance(action := tables.actions[states[-1]].get(terminal), tuple):
        del states[-action[1] :]
        states.append(cast(int, tables.actions[states[-1]][action[0]]))
    return None if action is None else [*states, action]


def _next_token(tables: Tables, state: int, text: str, position: int) -> Token:
    """Its terminal is empty if nothing that may come next stands there."""
    if gap := tables.ignored.match(text, position):
        position = gap.end()
    if position == len(text):
        return Token(END, position, position)
    for terminal, pattern in tables.terminals(state, text[position]):
        if match := tables.regex(pattern, text.isascii()).match(text, position):
            return Token(terminal, position, match.end())
    return Token("", position, position)


def _reduce(matched: list[Child], node_type: NodeType, inline_lone_child: bool) -> Child:
    """As in Lark, a rule whose name starts with `_` hands its children up, and a `?rule` with one child is that."""
    children: list[Child] = []
    for child in matched:
        if isinstance(child, Token) or not child.type.startswith("_"):
            children.append(child)
        elif children:
            children += child.children
        else:
            children = child.children  # not copied, or a long list would take quadratic time
    if inline_lone_child and len(children) == 1:
        return children[0]
    return ParseNode(node_type, children, matched[0].start, matched[-1].end)
