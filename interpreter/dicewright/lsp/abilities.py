"""What a client has said that it can do."""

from collections.abc import Collection
from typing import Any

from lsprotocol import types

_FIRST_KINDS = range(1, 19)  # of symbols and of completions, in the protocol's first version


class Abilities:
    def __init__(self, capabilities: types.ClientCapabilities) -> None:
        def given(name: str) -> Any:
            part: Any = capabilities
            for key in name.split("."):
                part = getattr(part, key, None)
            return part

        def prefers_markdown(name: str) -> bool:
            return list(given(name) or ())[:1] == [types.MarkupKind.Markdown]

        self.watches_files = bool(given("workspace.did_change_watched_files.dynamic_registration"))
        self.refreshes_tokens = bool(given("workspace.semantic_tokens.refresh_support"))
        self.versioned_edits = bool(given("workspace.workspace_edit.document_changes"))
        self.related_information = bool(given("text_document.publish_diagnostics.related_information"))
        self.code_actions = bool(given("text_document.code_action.code_action_literal_support"))
        self.nested_symbols = bool(given("text_document.document_symbol.hierarchical_document_symbol_support"))
        self.markdown_hovers = prefers_markdown("text_document.hover.content_format")
        self.label_offsets = bool(
            given("text_document.signature_help.signature_information.parameter_information.label_offset_support")
        )
        symbol_kinds = given("text_document.document_symbol.symbol_kind.value_set")
        completion_kinds = given("text_document.completion.completion_item_kind.value_set")
        self.symbol_kinds: Collection[int] = symbol_kinds or _FIRST_KINDS
        self.completion_kinds: Collection[int] = completion_kinds or _FIRST_KINDS
