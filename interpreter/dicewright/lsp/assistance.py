"""Completion, signature help and hover: the answers that cannot wait."""

import math

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as ItemKind

from dicewright.editing.completion import complete
from dicewright.editing.hover import as_markdown, as_plain_text, hover
from dicewright.editing.signatures import CallHelp, ParameterHelp, signature
from dicewright.editing.suggestions import Category, Suggestion
from dicewright.lsp.exchanges import Exchange
from dicewright.lsp.positions import LineIndex

COMPLETION = types.CompletionOptions(trigger_characters=[".", "(", "[", "{", "="])
SIGNATURES = types.SignatureHelpOptions(trigger_characters=["(", ","], retrigger_characters=["=", ")"])

_KINDS: dict[Category, ItemKind] = {
    "key": ItemKind.Property,
    "local": ItemKind.Variable,
    "argument": ItemKind.Variable,
    "field": ItemKind.Field,
    "word": ItemKind.EnumMember,
    "sheet": ItemKind.Reference,
    "option": ItemKind.Constant,
    "table": ItemKind.Enum,
    "type": ItemKind.Class,
    "ladder": ItemKind.Enum,
    "rule": ItemKind.Function,
    "action": ItemKind.Method,
    "function": ItemKind.Function,
    "keyword": ItemKind.Keyword,
    "file": ItemKind.File,
}


def completions(exchange: Exchange, params: types.CompletionParams) -> types.CompletionList:
    suggestions = complete(*exchange.at(params.position))
    ranges = {extent: exchange.locator.range(extent) for extent in {each.extent for each in suggestions}}
    items = [_item(exchange, each, rank, ranges[each.extent]) for rank, each in enumerate(suggestions)]
    return types.CompletionList(is_incomplete=False, items=items)


def _item(exchange: Exchange, suggestion: Suggestion, rank: int, replaced: types.Range) -> types.CompletionItem:
    """Clients match all that was typed of the replaced text, so an opening quote must be in what they match it with."""
    _, start, end = suggestion.extent
    typed, kind = exchange.lines.text[start:end], _KINDS[suggestion.category]
    opening = typed[: len(typed) - len(typed.lstrip("\"'\\"))]
    return types.CompletionItem(
        label=suggestion.label,
        kind=kind if kind in exchange.client.completion_kinds else ItemKind.Value,
        detail=suggestion.detail or None,
        documentation=suggestion.doc or None,
        sort_text=f"{rank:05}",
        filter_text=opening + suggestion.label if opening else None,
        text_edit=types.TextEdit(replaced, suggestion.text),
    )


def signature_help(exchange: Exchange, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    """Where no parameter is being given, it names one past the last, which clients do not mark."""
    if not (call := signature(*exchange.at(params.position))):
        return None
    parameters = [_parameter(exchange, call, each) for each in call.parameters]
    shown = types.SignatureInformation(call.label, call.doc or None, parameters)
    return types.SignatureHelp([shown], 0, len(parameters) if call.active is None else call.active)


def _parameter(exchange: Exchange, call: CallHelp, parameter: ParameterHelp) -> types.ParameterInformation:
    label, doc = LineIndex(call.label, exchange.lines.encoding), parameter.doc or None
    if exchange.client.label_offsets:
        return types.ParameterInformation((label.units(0, parameter.start), label.units(0, parameter.end)), doc)
    return types.ParameterInformation(call.label[parameter.start : parameter.end], doc)


def hovering(exchange: Exchange, params: types.HoverParams) -> types.Hover | None:
    if not (found := hover(*exchange.at(params.position))):
        return None
    if exchange.client.markdown_hovers:
        contents = types.MarkupContent(types.MarkupKind.Markdown, as_markdown(found))
    else:
        contents = types.MarkupContent(types.MarkupKind.PlainText, as_plain_text(found))
    return types.Hover(contents, exchange.locator.range(found.extent))


def finish_odds(exchange: Exchange, params: types.HoverParams) -> None:
    """The analysis keeps them for the next hover. Their work is bounded, so they need no deadline."""
    hover(*exchange.at(params.position), seconds=math.inf)
