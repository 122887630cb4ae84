"""What the function that answers a request is given, beside the request's own parameters."""

from collections.abc import Iterable

from lsprotocol import types

from dicewright.editing.extents import TextEdit
from dicewright.editing.project import Project
from dicewright.lsp.abilities import Abilities
from dicewright.lsp.buffers import Buffer, Locator, OpenBuffers


class Exchange:
    """One message to the client, about one buffer."""

    def __init__(self, buffers: OpenBuffers, buffer: Buffer, abilities: Abilities) -> None:
        self.buffer, self.client = buffer, abilities
        self.project, self.path, self.lines = buffers.project, buffer.path, buffer.lines
        self.locator = Locator(buffers, buffer)

    def at(self, position: types.Position) -> tuple[Project, str, int]:
        """The arguments of a feature."""
        return self.project, self.path, self.lines.offset(position)

    def workspace_edit(self, edits: Iterable[TextEdit]) -> types.WorkspaceEdit:
        locator = self.locator
        by_path: dict[str, list[types.TextEdit]] = {}
        for edit in edits:
            by_path.setdefault(edit.extent.path, []).append(locator.text_edit(edit))
        if not self.client.versioned_edits:
            return types.WorkspaceEdit(changes={locator.uri(path): changes for path, changes in by_path.items()})
        files = [types.TextDocumentEdit(self._versioned(path), changes) for path, changes in by_path.items()]
        return types.WorkspaceEdit(document_changes=files)

    def _versioned(self, path: str) -> types.OptionalVersionedTextDocumentIdentifier:
        buffer = self.locator.buffer(path)
        version = buffer.version if buffer else None
        return types.OptionalVersionedTextDocumentIdentifier(uri=self.locator.uri(path), version=version)
