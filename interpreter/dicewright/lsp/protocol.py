"""Messages in and out: pygls's protocol, with every request answered, however it is malformed."""

import json
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, BinaryIO

from lsprotocol import types
from lsprotocol.types import ErrorCodes
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

_log = logging.getLogger(__name__)

_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,10})\s*$", re.I)
_CHUNK_BYTES = 1 << 20
_SYNCING = (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE)


def bodies(stream: BinaryIO) -> Iterator[bytes]:
    """Until the stream ends. Whatever stands before a header is passed over."""
    length = None
    while line := stream.readline(_CHUNK_BYTES):
        if header := _LENGTH.search(line):
            length = int(header[1])
        elif length is not None and not line.strip():
            chunks = []
            while length and (chunk := stream.read(min(length, _CHUNK_BYTES))):
                chunks.append(chunk)
                length -= len(chunk)
            if not length:
                yield b"".join(chunks)
            length = None


class SturdyProtocol(LanguageServerProtocol):
    """A feature may give a Future, and is answered when that is done. pygls keeps no copy of the texts."""

    is_initialized = False

    def warm_up(self, methods: Iterable[str]) -> None:
        """The converter writes code for a type when it first meets it."""
        for method in methods:
            self._converter.get_structure_hook(self.get_message_type(method))
            if response := self.get_result_type(method):
                self._converter.get_unstructure_hook(response)

    def receive(self, body: bytes) -> None:
        try:
            data = json.loads(body.decode(errors="replace"))
        except (ValueError, RecursionError):
            return self._refuse(None, ErrorCodes.ParseError, "The message is not JSON.")
        if not isinstance(data, dict) or not isinstance(data.get("id"), int | str | None):
            return self._refuse(None, ErrorCodes.InvalidRequest, "The message is no request.")
        try:
            if self._is_wanted(data):
                self.handle_message(self.structure_message(data))
        except JsonRpcException as error:
            _log.warning("Could not handle %.200r: %s", data.get("method"), error.message)
            if "method" in data and "id" in data:
                self._refuse(data["id"], error.code, error.message)

    def _is_wanted(self, data: dict[str, Any]) -> bool:
        if data.get("jsonrpc") != self.VERSION or not isinstance(method := data.get("method", ""), str):
            raise JsonRpcException("The message is not JSON-RPC 2.0.", ErrorCodes.InvalidRequest)
        if "method" not in data or method == types.EXIT:
            return True
        if self._shutdown:
            raise JsonRpcException("The server has shut down.", ErrorCodes.InvalidRequest)
        if self.is_initialized and method == types.INITIALIZE:
            raise JsonRpcException("The server is initialized already.", ErrorCodes.InvalidRequest)
        if not self.is_initialized and method != types.INITIALIZE:
            raise JsonRpcException("The server is not initialized.", ErrorCodes.ServerNotInitialized)
        is_known = method in self.fm.features or method in self.fm.builtin_features or method == types.CANCEL_REQUEST
        if "id" in data and not (is_known and types.METHOD_TO_TYPES[method][1]):
            raise JsonRpcException("There is no such request.", ErrorCodes.MethodNotFound)
        return is_known

    def _refuse(self, request: int | str | None, code: int, message: str) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": {"code": code, "message": message}})

    def _get_handler(self, feature_name: str) -> Callable[[Any], Any]:
        return self.fm.features[feature_name] if feature_name in _SYNCING else super()._get_handler(feature_name)

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        if not future.cancelled() and not future.exception() and isinstance(later := future.result(), Future):
            self._request_futures[msg_id] = later
            later.add_done_callback(lambda done: self._send_handler_result(done, msg_id=msg_id))
        else:
            super()._send_handler_result(future, msg_id=msg_id)
