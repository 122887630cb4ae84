"""The answers that cannot wait. They come from the last analysis that this worker has taken over."""

from typing import NamedTuple

from dicewright.api.calls import api_call
from dicewright.browser.editor.projects import LONGEST_SECONDS, EditorRange, opened, opened_at
from dicewright.browser.remote import Request, remote
from dicewright.editing import warming
from dicewright.editing.completion import complete
from dicewright.editing.hover import Hover, hover
from dicewright.editing.index.building import occurrence_at
from dicewright.editing.references import references_here
from dicewright.editing.signatures import signature

_ODDS_SECONDS, _REQUESTED_ODDS_SECONDS = 0.25, 3
_MOST_SUGGESTIONS, _MOST_MARKS = 2000, 500


class EditorSuggestion(NamedTuple):
    label: str
    text: str
    range: EditorRange
    category: str
    detail: str
    doc: str


class EditorSignature(NamedTuple):
    """Its label, in three parts around the parameter that is being given."""

    before: str
    active: str
    after: str
    doc: str


class EditorHover(NamedTuple):
    range: EditorRange
    is_name: bool
    content: Hover


@remote
def warm_up(request: Request) -> None:
    warming.warm_up()


@remote
def take_over(request: Request, file: str, with_index: bool) -> None:
    """For when the other worker has checked the files as they are. Completion needs no index, but a hover does."""
    project, path = opened(request, file)
    with api_call(LONGEST_SECONDS):
        project.prepared[path] = analysis = project.analysis(path)
        if with_index:
            warming.prepare(project, analysis)


@remote
def completions(request: Request, file: str, position: int) -> list[EditorSuggestion]:
    project, path, offset = opened_at(request, file, position)
    with api_call(LONGEST_SECONDS):
        return [
            EditorSuggestion(each.label, each.text, project.range(each.extent), each.category, each.detail, each.doc)
            for each in complete(project, path, offset)[:_MOST_SUGGESTIONS]
        ]


@remote
def call_help(request: Request, file: str, position: int) -> EditorSignature | None:
    with api_call(LONGEST_SECONDS):
        call = signature(*opened_at(request, file, position))
    if call is None:
        return None
    if call.active is None:
        return EditorSignature(call.label, "", "", call.doc)
    _, start, end, doc = call.parameters[call.active]
    return EditorSignature(call.label[:start], call.label[start:end], call.label[end:], doc or call.doc)


@remote
def explanation(request: Request, file: str, position: int, is_requested: bool = False) -> EditorHover | None:
    """Whoever asks for it will wait longer for its odds than one who only points."""
    project, path, offset = opened_at(request, file, position)
    with api_call(LONGEST_SECONDS):
        if not (found := hover(project, path, offset, _REQUESTED_ODDS_SECONDS if is_requested else _ODDS_SECONDS)):
            return None
        named = occurrence_at(project, path, offset)
        is_name = named is not None and named.symbol.section != "functions" and found.sort not in ("dice", "key")
        return EditorHover(project.range(found.extent), is_name, found)


@remote
def same_name(request: Request, file: str, position: int) -> list[EditorRange]:
    """The places in this file of the name at the cursor. There are none while an analysis is due."""
    project, path, offset = opened_at(request, file, position)
    analysis = project.prepared.get(path)
    if analysis is None or not project.is_current(analysis):
        return []
    return list(map(project.range, references_here(project, path, offset)[:_MOST_MARKS]))
