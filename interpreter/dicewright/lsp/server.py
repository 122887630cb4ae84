"""The server: which function answers which message."""

import logging
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from threading import Thread
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException
from pygls.lsp.server import LanguageServer

from dicewright.editing import warming
from dicewright.editing.problems import Diagnostic
from dicewright.loading.table_files import TABLE_SUFFIXES
from dicewright.lsp import assistance, diagnostics, navigation, structure
from dicewright.lsp.abilities import Abilities
from dicewright.lsp.buffers import Buffer, OpenBuffers
from dicewright.lsp.dispatcher import Dispatcher, RightOfWay, logged
from dicewright.lsp.exchanges import Exchange
from dicewright.lsp.protocol import SturdyProtocol

_log = logging.getLogger(__name__)

_WATCHED = ",".join(suffix.removeprefix(".") for suffix in (".yaml", ".yml", *TABLE_SUFFIXES))
_POLLING_SECONDS, _POLLING_SECONDS_IF_WATCHED = 1.0, 5.0


class _Feature(NamedTuple):
    """One that `is_instant` is answered on the protocol's thread, from a recent analysis.

    Its `sequel` is done when there is time, so that the same request gets a fuller answer when it is next made.
    """

    answer: Callable[[Exchange, Any], object]
    options: object = None
    is_instant: bool = False
    sequel: Callable[[Exchange, Any], object] | None = None


_FEATURES = {
    types.TEXT_DOCUMENT_COMPLETION: _Feature(assistance.completions, assistance.COMPLETION, is_instant=True),
    types.TEXT_DOCUMENT_SIGNATURE_HELP: _Feature(assistance.signature_help, assistance.SIGNATURES, is_instant=True),
    types.TEXT_DOCUMENT_HOVER: _Feature(assistance.hovering, is_instant=True, sequel=assistance.finish_odds),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: _Feature(structure.symbols),
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: _Feature(structure.tokens, structure.LEGEND),
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE: _Feature(structure.tokens, structure.LEGEND),
    types.TEXT_DOCUMENT_CODE_ACTION: _Feature(diagnostics.code_actions, diagnostics.CODE_ACTIONS),
    types.TEXT_DOCUMENT_DEFINITION: _Feature(navigation.definitions),
    types.TEXT_DOCUMENT_REFERENCES: _Feature(navigation.uses),
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: _Feature(navigation.uses_here),
    types.TEXT_DOCUMENT_PREPARE_RENAME: _Feature(navigation.rename_target),
    types.TEXT_DOCUMENT_RENAME: _Feature(navigation.renaming),
}


class RulesServer(LanguageServer):
    """The first three attributes are set by `initialize`, before which the protocol lets no message through."""

    abilities: Abilities
    buffers: OpenBuffers
    dispatcher: Dispatcher
    protocol: SturdyProtocol

    def __init__(self) -> None:
        super().__init__("dicewright", version("dicewright"), protocol_cls=SturdyProtocol)
        self.messages = RightOfWay(0.1)
        for method, handler in _NOTICES.items():
            self.feature(method)(handler)
        for method, feature in _FEATURES.items():
            self.feature(method, feature.options)(self._handler(feature))

    def warm_up(self) -> None:
        instant = [method for method, feature in _FEATURES.items() if feature.is_instant]
        with logged():
            self.protocol.warm_up([types.TEXT_DOCUMENT_DID_CHANGE, *instant])
            warming.warm_up()

    def receive(self, body: bytes) -> None:
        with self.messages.taken(), logged():
            self.protocol.receive(body)

    def report_server_error(self, error: Exception, source: object) -> None:
        """To the log, where pygls would interrupt the user. The client has been told of a request that it refused."""
        if source is not FeatureRequestError:
            _log.error("%s %s", error, getattr(error, "data", None) or "")

    def publish(self, buffer: Buffer, provisional: list[Diagnostic] | None) -> None:
        """Each version of a file of ours is published once it is checked, and otherwise only a change."""
        is_checked = provisional is None
        is_ours = not is_checked or bool(buffer.analysis and buffer.analysis.role)
        exchange = Exchange(self.buffers, buffer, self.abilities)
        found = [*(buffer.problems if provisional is None else provisional), *buffer.deep] if is_ours else []
        shown = [diagnostics.diagnostic(exchange, each) for each in sorted(found, key=lambda each: each.extent)]
        if shown != buffer.published or (is_ours and is_checked and buffer.published_version != buffer.version):
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(buffer.uri, shown, buffer.version))
        buffer.published = shown
        if is_checked:
            buffer.published_version = buffer.version

    def refresh_tokens(self) -> None:
        if self.abilities.refreshes_tokens:
            self.workspace_semantic_tokens_refresh(None)

    def _handler(self, feature: _Feature) -> Callable[[Any], object]:
        def handle(params: Any) -> object:
            if not (buffer := self.buffers.by_uri.get(params.text_document.uri)):
                return None
            if not self.buffers.is_live(buffer):
                with self.dispatcher.changing():
                    self.buffers.touch(buffer)

            def answer() -> object:
                with logged(JsonRpcException):
                    return feature.answer(Exchange(self.buffers, buffer, self.abilities), params)
                return None

            if feature.sequel:
                self.dispatcher.when_idle(
                    partial(feature.sequel, Exchange(self.buffers, buffer, self.abilities), params)
                )
            return answer() if feature.is_instant and buffer.analysis else self.dispatcher.later(buffer, answer)

        return handle


def _initialize(ls: RulesServer, params: types.InitializeParams) -> None:
    encoding = types.PositionEncodingKind(ls.workspace.position_encoding).value
    root = params.workspace_folders[0].uri if params.workspace_folders else ls.workspace.root_uri
    ls.abilities, ls.buffers = Abilities(params.capabilities), OpenBuffers(encoding, root)
    polling = _POLLING_SECONDS_IF_WATCHED if ls.abilities.watches_files else _POLLING_SECONDS
    ls.dispatcher = Dispatcher(ls.buffers, ls.messages, ls.publish, ls.refresh_tokens, polling)
    for work in (ls.dispatcher.run_checker, ls.dispatcher.run_prover):
        Thread(target=work, daemon=True).start()
    ls.protocol.is_initialized = True


def _initialized(ls: RulesServer, params: types.InitializedParams) -> None:
    if ls.abilities.watches_files:
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(f"**/*.{{{_WATCHED}}}")])
        watching = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watching]))


def _open(ls: RulesServer, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    with ls.dispatcher.changing():
        _close(ls, params)
        ls.buffers.open(item.uri, item.version, item.text)


def _change(ls: RulesServer, params: types.DidChangeTextDocumentParams) -> None:
    if buffer := ls.buffers.by_uri.get(params.text_document.uri):
        with ls.dispatcher.changing():
            ls.buffers.change(buffer, params.text_document.version, params.content_changes)


def _close(ls: RulesServer, params: types.DidCloseTextDocumentParams | types.DidOpenTextDocumentParams) -> None:
    if buffer := ls.buffers.by_uri.get(params.text_document.uri):
        with ls.dispatcher.changing():
            ls.buffers.close(buffer)
            if buffer.published:
                ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(buffer.uri, []))


def _disk_changed(ls: RulesServer, params: types.DidChangeWatchedFilesParams) -> None:
    ls.dispatcher.look_at_disk()


_NOTICES: dict[str, Callable[[RulesServer, Any], None]] = {
    types.INITIALIZE: _initialize,
    types.INITIALIZED: _initialized,
    types.TEXT_DOCUMENT_DID_OPEN: _open,
    types.TEXT_DOCUMENT_DID_CHANGE: _change,
    types.TEXT_DOCUMENT_DID_CLOSE: _close,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: _disk_changed,
}
