"""Problems and their fixes."""

from lsprotocol import types

from dicewright.editing.fixes import QuickFix, quick_fixes
from dicewright.editing.problems import Diagnostic
from dicewright.lsp.exchanges import Exchange

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_FIX, _REWRITE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite

CODE_ACTIONS = types.CodeActionOptions(code_action_kinds=[_FIX, _REWRITE])


def diagnostic(exchange: Exchange, problem: Diagnostic) -> types.Diagnostic:
    locator = exchange.locator
    related = [types.DiagnosticRelatedInformation(locator.location(extent), text) for extent, text in problem.related]
    return types.Diagnostic(
        range=locator.range(problem.extent),
        message=f"{problem.message}\n{problem.hint}" if problem.hint else problem.message,
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="dicewright",
        related_information=related if related and exchange.client.related_information else None,
    )


def code_actions(exchange: Exchange, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    """What mends no problem is offered as a rewrite."""
    if not exchange.client.code_actions:
        return None
    buffer, stretch = exchange.buffer, exchange.lines.offsets(params.range)
    fixes = quick_fixes(exchange.project, exchange.path, *stretch, buffer.deep)
    problems = [*buffer.problems, *buffer.deep]
    actions = [_action(exchange, fix, [each for each in problems if fix in each.fixes]) for fix in fixes]
    if not (wanted := params.context.only):
        return actions
    return [action for action in actions if any(_is_a(action.kind or "", kind) for kind in wanted)]


def _action(exchange: Exchange, fix: QuickFix, mended: list[Diagnostic]) -> types.CodeAction:
    return types.CodeAction(
        title=fix.title,
        kind=_FIX if mended else _REWRITE,
        diagnostics=[diagnostic(exchange, problem) for problem in mended] or None,
        edit=exchange.workspace_edit(fix.edits),
    )


def _is_a(kind: str, general: str) -> bool:
    return kind == general or kind.startswith(general + ".")
