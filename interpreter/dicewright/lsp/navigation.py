"""Definitions, references and renaming."""

from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from dicewright.core.problems import DicewrightError
from dicewright.editing.definition import definition
from dicewright.editing.references import references, references_here
from dicewright.editing.rename import rename, renameable
from dicewright.lsp.exchanges import Exchange


def definitions(exchange: Exchange, params: types.DefinitionParams) -> list[types.Location]:
    return list(map(exchange.locator.location, definition(*exchange.at(params.position))))


def uses(exchange: Exchange, params: types.ReferenceParams) -> list[types.Location]:
    found = references(*exchange.at(params.position), with_declarations=params.context.include_declaration)
    return list(map(exchange.locator.location, found))


def uses_here(exchange: Exchange, params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
    found = references_here(*exchange.at(params.position))
    return [types.DocumentHighlight(exchange.locator.range(each)) for each in found]


def rename_target(exchange: Exchange, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
    with _refusing():
        target = renameable(*exchange.at(params.position))
    return types.PrepareRenamePlaceholder(exchange.locator.range(target.extent), target.name) if target else None


def renaming(exchange: Exchange, params: types.RenameParams) -> types.WorkspaceEdit:
    with _refusing():
        return exchange.workspace_edit(rename(*exchange.at(params.position), params.new_name))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except DicewrightError as error:
        first = error.problems[0]
        raise JsonRpcException(
            f"{first.message}. {first.hint or ''}".strip(), types.LSPErrorCodes.RequestFailed
        ) from None
