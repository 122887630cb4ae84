"""Each feature through the protocol, for a client that can do everything and for one that can do nothing."""

import asyncio
import os
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from raw_lsp import COMMAND, PATIENCE

pytestmark = pytest.mark.asyncio(loop_scope="module")

BASE = """format: 1
name: base
ladders:
  outcome: {Miss: 2-6, Hit: 7-12}
rules:
  strike:
    doc: Two dice.
    params: {bonus: 0..2}
    result: 2d6 + bonus
"""
HOUSE = "format: 1\nextends: base.yaml\nrules:\n  twice: {doc: 🎲é\u00a0, result: strike(1) * 2}\n"
HOLE = BASE + "  read: {result: outcome(2d6 + 1)}\n"


def new_client():
    client = pytest_lsp.make_test_lsp_client()
    client.registrations, client.refreshes = [], []
    client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: client.registrations.extend(params.registrations))
    client.feature(lsp.WORKSPACE_SEMANTIC_TOKENS_REFRESH)(lambda params: client.refreshes.append(params))
    return client


@pytest_lsp.fixture(
    scope="module",
    loop_scope="module",
    params=["rich", "bare"],
    config=pytest_lsp.ClientServerConfig(server_command=COMMAND, client_factory=new_client),
)
async def client(lsp_client: pytest_lsp.LanguageClient, request):
    lsp_client.is_rich = request.param == "rich"
    capabilities = lsp.ClientCapabilities()
    if lsp_client.is_rich:
        capabilities = pytest_lsp.client_capabilities("visual-studio-code")
        capabilities.general.position_encodings = ["utf-8", "utf-16"]
    lsp_client.offer = (await lsp_client.initialize_session(lsp.InitializeParams(capabilities))).capabilities
    yield
    await lsp_client.shutdown_session()


class Editor:
    """It counts columns by itself, in the encoding that was agreed."""

    def __init__(self, client, folder):
        self.client, self.folder, self.texts, self.versions = client, folder, {}, {}

    def uri(self, name):
        return name if ":" in name else f"{self.folder.as_uri()}/{name}"

    def file(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def range(self, name, wanted, text=None):
        text = text or self.texts[name]
        ends = (text.rindex(wanted), text.rindex(wanted) + len(wanted))
        lines = [text[:end].replace("\r\n", "\n").replace("\r", "\n").split("\n") for end in ends]
        codec, size = ("utf-8", 1) if self.client.is_rich else ("utf-16-le", 2)
        return lsp.Range(*(lsp.Position(len(each) - 1, len(each[-1].encode(codec)) // size) for each in lines))

    def open(self, name, text):
        self.texts[name], self.versions[name] = text, 1
        item = lsp.TextDocumentItem(self.uri(name), "yaml", 1, text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def replace(self, name, old, new):
        change = lsp.TextDocumentContentChangePartial(self.range(name, old), new)
        self.texts[name] = new.join(self.texts[name].rsplit(old, 1))
        self.versions[name] += 1
        file = lsp.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name))
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(file, [change]))

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.file(name)))

    async def ask(self, method, kind, name, wanted=None, **more):
        more |= {"position": self.range(name, wanted).start} if wanted else {}
        params = kind(text_document=self.file(name), **more)
        return await self.client.protocol.send_request_async(f"textDocument/{method}", params)

    async def checked(self, name):
        """The outline is answered after the problems have been published."""
        await self.ask("documentSymbol", lsp.DocumentSymbolParams, name)
        return list(self.client.diagnostics[self.uri(name)])

    async def problems(self, name, count):
        await until(lambda: len(self.client.diagnostics.get(self.uri(name), [None] * 99)) == count)
        return self.client.diagnostics[self.uri(name)]


async def until(holds):
    async with asyncio.timeout(PATIENCE):
        while not holds():
            await asyncio.sleep(0.01)


@pytest.fixture
def editor(client, tmp_path):
    (folder := tmp_path / "mes règles").mkdir()
    (folder / "base.yaml").write_bytes(BASE.encode())
    yield (editor := Editor(client, folder))
    for name in list(editor.texts):
        editor.close(name)


def changes_of(editor, edit):
    if not editor.client.is_rich:
        assert edit.document_changes is None
        return {uri: list(changes) for uri, changes in edit.changes.items()}
    versions = {editor.uri(name): version for name, version in editor.versions.items()}
    assert all(each.text_document.version == versions.get(each.text_document.uri) for each in edit.document_changes)
    return {each.text_document.uri: list(each.edits) for each in edit.document_changes}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
async def test_problems_follow_the_typing(editor, line_end):
    editor.open("house.yaml", HOUSE.replace("\n", line_end))
    assert await editor.checked("house.yaml") == []
    editor.replace("house.yaml", "ike", "ke")
    (problem,) = await editor.checked("house.yaml")
    assert (problem.code, problem.range) == ("unknown-name", editor.range("house.yaml", "strke"))
    assert "Did you mean strike?" in problem.message
    editor.close("house.yaml")
    assert not await editor.problems("house.yaml", 0)


async def test_only_the_protocols_line_ends_count(editor):
    editor.open("odd.yaml", BASE.replace("Two dice.", '"a\u2028 b\x85 c"'))
    editor.replace("odd.yaml", "bonus\n", "bonsu\n")
    assert editor.range("odd.yaml", "bonsu") in [each.range for each in await editor.checked("odd.yaml")]


async def test_a_quick_fix(editor):
    editor.open("house.yaml", HOUSE.replace("strike", "strke"))
    typo, context = editor.range("house.yaml", "strke"), lsp.CodeActionContext([], only=["quickfix"])
    actions = await editor.ask("codeAction", lsp.CodeActionParams, "house.yaml", range=typo, context=context)
    if editor.client.is_rich:
        assert changes_of(editor, actions[0].edit) == {editor.uri("house.yaml"): [lsp.TextEdit(typo, "strike")]}
        assert [each.range for each in actions[0].diagnostics] == [typo]
    else:
        assert actions is None


async def test_a_base_in_a_buffer_rechecks_its_house_rule(editor):
    editor.open("house.yaml", HOUSE)
    editor.open("base.yaml", BASE)
    assert await editor.checked("house.yaml") == []
    editor.client.refreshes.clear()
    editor.replace("base.yaml", "bonus\n", "bonsu\n")
    (problem,) = await editor.problems("house.yaml", 1)
    assert problem.range == editor.range("house.yaml", "base.yaml")
    if editor.client.is_rich:
        real = lsp.Location(editor.uri("base.yaml"), editor.range("base.yaml", "bonsu"))
        assert [each.location for each in problem.related_information] == [real]
        await until(lambda: editor.client.refreshes)
    else:
        assert not problem.related_information and not editor.client.refreshes
    editor.close("base.yaml")
    assert not await editor.problems("house.yaml", 0)


async def test_a_table_file_on_the_disk_rechecks_its_ruleset(editor):
    (editor.folder / "gear.csv").write_bytes(b"name,harm\nknife,1\n")
    editor.open("gear.yaml", "format: 1\ntables: {gear: gear.csv}\nrules:\n  cut: {result: 'gear[knife].harm'}\n")
    assert await editor.checked("gear.yaml") == []
    (editor.folder / "gear.csv").write_bytes(b"name,harm\nmaul,3\n")
    watched = [each.method for each in editor.client.registrations]
    assert watched == [lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES] * editor.client.is_rich
    if watched:
        event = lsp.FileEvent(editor.uri("gear.csv"), lsp.FileChangeType.Changed)
        editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    shown, uri = editor.client.diagnostics, editor.uri("gear.yaml")
    await until(lambda: ["knife" in each.message for each in shown[uri]] == [True])  # it may first be read half written


async def test_a_hole_follows_and_then_moves_with_the_text(editor):
    editor.open("hole.yaml", HOLE)
    (hole,) = await editor.problems("hole.yaml", 1)
    assert "13" in hole.message
    editor.replace("hole.yaml", "rules:", "# a line\nrules:")
    (moved,) = await editor.checked("hole.yaml")
    assert (moved.code, moved.range.start.line) == (hole.code, hole.range.start.line + 1)
    editor.replace("hole.yaml", "7-12", "7-13")
    editor.replace("hole.yaml", "2-6", "3-6")
    assert not await editor.problems("hole.yaml", 0)


async def test_completion_and_signature_help(editor):
    editor.open("house.yaml", HOUSE)
    await editor.checked("house.yaml")
    helped = await editor.ask("signatureHelp", lsp.SignatureHelpParams, "house.yaml", "1)")
    (call,) = helped.signatures
    label = call.parameters[helped.active_parameter].label
    assert (call.label.encode()[slice(*label)].decode() if editor.client.is_rich else label).startswith("bonus")
    editor.replace("house.yaml", "2}", "str}")
    found = await editor.ask("completion", lsp.CompletionParams, "house.yaml", "}")
    (item,) = (each for each in found.items if each.label == "strike")
    assert (item.text_edit.range, item.kind) == (editor.range("house.yaml", "str"), lsp.CompletionItemKind.Function)


async def test_hover(editor):
    editor.open("house.yaml", HOUSE)
    shown = await editor.ask("hover", lsp.HoverParams, "house.yaml", "strike")
    assert shown.range == editor.range("house.yaml", "strike")
    assert shown.contents.kind == ("markdown" if editor.client.is_rich else "plaintext")
    assert "Two dice" in shown.contents.value


async def test_navigation_and_rename(editor):
    editor.open("house.yaml", HOUSE)
    here = lsp.Location(editor.uri("house.yaml"), editor.range("house.yaml", "strike"))
    there = lsp.Location(editor.uri("base.yaml"), editor.range("base.yaml", "strike", BASE))
    at = ("house.yaml", "strike")
    assert list(await editor.ask("definition", lsp.DefinitionParams, *at)) == [there]
    assert list(await editor.ask("references", lsp.ReferenceParams, *at, context=lsp.ReferenceContext(False))) == [here]
    marks = await editor.ask("documentHighlight", lsp.DocumentHighlightParams, *at)
    assert [each.range for each in marks] == [here.range]
    editor.open("base.yaml", BASE)
    at = ("base.yaml", "strike")
    assert (await editor.ask("prepareRename", lsp.PrepareRenameParams, *at)).range == there.range
    edit = await editor.ask("rename", lsp.RenameParams, *at, new_name="blow")
    assert changes_of(editor, edit) == {each.uri: [lsp.TextEdit(each.range, "blow")] for each in (here, there)}
    with pytest.raises(JsonRpcException, match='"if" cannot be a name') as refusal:
        await editor.ask("rename", lsp.RenameParams, *at, new_name="if")
    assert (refusal.value.code, refusal.value.data) == (lsp.LSPErrorCodes.RequestFailed, None)


async def test_the_outline(editor):
    editor.open("house.yaml", HOUSE)
    found = await editor.ask("documentSymbol", lsp.DocumentSymbolParams, "house.yaml")
    if editor.client.is_rich:
        assert [(each.name, [child.name for child in each.children]) for each in found] == [("rules", ["twice"])]
    else:
        assert [(each.container_name, each.name) for each in found] == [(None, "rules"), ("rules", "twice")]


async def test_colours(editor):
    editor.open("house.yaml", HOUSE)
    data = (await editor.ask("semanticTokens/full", lsp.SemanticTokensParams, "house.yaml")).data
    names = editor.client.offer.semantic_tokens_provider.legend.token_types
    found, line, column = [], 0, 0
    for down, right, length, kind in zip(*(data[first::5] for first in range(4)), strict=True):
        line, column = line + down, right + (0 if down else column)
        found.append((lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length)), names[kind]))
    expected = {"strike": "function", "1": "number", "*": "operator", "2": "number"}
    assert found[-4:] == [(editor.range("house.yaml", text), name) for text, name in expected.items()]
    assert set(names) <= {each.value for each in lsp.SemanticTokenTypes}


async def test_other_yaml_is_left_alone(editor):
    editor.open("ci.yaml", "name: build\non: [push\njobs: {a: 2d6}\n")
    assert not await editor.ask("documentSymbol", lsp.DocumentSymbolParams, "ci.yaml")
    assert not await editor.ask("semanticTokens/full", lsp.SemanticTokensParams, "ci.yaml")
    assert not await editor.ask("hover", lsp.HoverParams, "ci.yaml", "2d6")
    assert not (await editor.ask("completion", lsp.CompletionParams, "ci.yaml", "jobs")).items
    assert editor.uri("ci.yaml") not in editor.client.diagnostics


async def test_a_buffer_that_is_no_file(editor):
    editor.open("untitled:Untitled-1", BASE)
    (found,) = await editor.ask("definition", lsp.DefinitionParams, "untitled:Untitled-1", "bonus")
    assert (found.uri, found.range.start.line) == ("untitled:Untitled-1", 7)


@pytest.mark.skipif(os.name == "nt", reason="links take a privilege there")
async def test_links_come_back_as_they_were_spelt(editor):
    (link := Path(editor.folder.parent, "link")).symlink_to(editor.folder)
    linked = f"{link.as_uri()}/house.yaml"
    editor.open(linked, HOUSE)
    editor.open("house.yaml", f"# the same file, with other text\n{HOUSE}")
    (found,) = await editor.ask("definition", lsp.DefinitionParams, linked, "strike")
    assert found.uri == f"{link.as_uri()}/base.yaml"
    (found,) = await editor.ask("definition", lsp.DefinitionParams, "house.yaml", "strike")
    assert found.uri == editor.uri("base.yaml")
