"""The outline and the colours of a whole file."""

from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import SemanticTokenTypes as TokenType
from lsprotocol.types import SymbolKind

from dicewright.editing.highlighting import Colour, highlights
from dicewright.editing.outline import HeadingSort, OutlineItem, outline
from dicewright.lsp.exchanges import Exchange

_KINDS: dict[HeadingSort, SymbolKind] = {
    "chapter": SymbolKind.Module,
    "section": SymbolKind.Namespace,
    "option": SymbolKind.Constant,
    "type": SymbolKind.Class,
    "table": SymbolKind.Enum,
    "ladder": SymbolKind.Enum,
    "random table": SymbolKind.Array,
    "group": SymbolKind.Interface,
    "rule": SymbolKind.Function,
    "action": SymbolKind.Method,
    "trigger": SymbolKind.Event,
    "field": SymbolKind.Field,
    "constraint": SymbolKind.Boolean,
    "kind of sheet": SymbolKind.Class,
    "template": SymbolKind.Constructor,
    "example": SymbolKind.String,
    "sheet": SymbolKind.Object,
}
_TOKEN_TYPES: dict[Colour, TokenType] = {
    "dice": TokenType.Macro,
    "number": TokenType.Number,
    "string": TokenType.String,
    "keyword": TokenType.Keyword,
    "operator": TokenType.Operator,
    "parameter": TokenType.Parameter,
    "local": TokenType.Variable,
    "rule": TokenType.Function,
    "action": TokenType.Method,
    "function": TokenType.Function,
    "table": TokenType.Enum,
    "ladder": TokenType.Enum,
    "option": TokenType.Variable,
    "field": TokenType.Property,
    "word": TokenType.EnumMember,
    "type": TokenType.Type,
}
_MODIFIERS: dict[Colour, str] = {"function": "defaultLibrary", "option": "readonly"}
_TYPE_NAMES = list(dict.fromkeys(each.value for each in _TOKEN_TYPES.values()))
_TYPE_CODES = {colour: _TYPE_NAMES.index(each.value) for colour, each in _TOKEN_TYPES.items()}
_MODIFIER_BITS = {colour: 1 << place for place, colour in enumerate(_MODIFIERS)}

LEGEND = types.SemanticTokensLegend(_TYPE_NAMES, list(_MODIFIERS.values()))


def symbols(
    exchange: Exchange, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    items = outline(exchange.project, exchange.path)
    if exchange.client.nested_symbols:
        return [_nested(exchange, item) for item in items]
    return list(_flat(exchange, items, None))


def _nested(exchange: Exchange, item: OutlineItem) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=item.name,
        kind=_kind(exchange, item),
        range=exchange.locator.range(item.extent),
        selection_range=exchange.locator.range(item.name_extent),
        detail=item.detail or None,
        children=[_nested(exchange, child) for child in item.children] or None,
    )


def _flat(exchange: Exchange, items: list[OutlineItem], container: str | None) -> Iterator[types.SymbolInformation]:
    for item in items:
        location, kind = exchange.locator.location(item.extent), _kind(exchange, item)
        yield types.SymbolInformation(location=location, name=item.name, kind=kind, container_name=container)
        yield from _flat(exchange, item.children, item.name)


def _kind(exchange: Exchange, item: OutlineItem) -> SymbolKind:
    return _KINDS[item.sort] if _KINDS[item.sort] in exchange.client.symbol_kinds else SymbolKind.Variable


def tokens(
    exchange: Exchange, params: types.SemanticTokensParams | types.SemanticTokensRangeParams
) -> types.SemanticTokens | None:
    """Each is five numbers, and its place is counted from that of the one before."""
    lines, data = exchange.lines, []
    stretch = lines.offsets(params.range) if isinstance(params, types.SemanticTokensRangeParams) else (0, None)
    last_line = last_start = 0
    for (_, start, end), colour in highlights(exchange.project, exchange.path, *stretch):
        line = lines.line_of(start)
        gap = lines.units(last_start if line == last_line else lines.line_bounds(line)[0], start)
        data += [line - last_line, gap, lines.units(start, end), _TYPE_CODES[colour], _MODIFIER_BITS.get(colour, 0)]
        last_line, last_start = line, start
    return types.SemanticTokens(data) if data else None
