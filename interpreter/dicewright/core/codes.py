"""The codes of all diagnostics. docs/validation.md says what each one means, and a meaning never changes."""

from typing import Literal

Severity = Literal["error", "warning"]

Code = Literal[
    # Files
    "unreadable", "empty-file", "yaml", "needs-quotes", "repeated-key", "format", "shape", "unknown-key", "bad-remove",
    # Declarations
    "bad-range", "bad-type", "bad-row", "bad-name", "name-taken", "missing-field", "bad-value", "ladder-gap",
    "ladder-overlap",
    # Expressions
    "syntax", "ambiguous-dice", "unknown-name", "unknown-field", "unknown-word", "wrong-type", "text-in-arithmetic",
    "bad-call", "bad-assignment", "maybe-unset", "action-not-allowed", "cycle",
    # Running
    "bad-argument", "bad-dice", "endless-roll", "division-by-zero", "no-such-item", "no-case", "off-the-ladder",
    "refused", "constraint", "example", "wrong-dice", "limit", "too-large", "timeout", "endless-loop",
    "wrong-answer",
    # Warnings
    "unused-let", "unused-case", "unused-rung", "unused-definition", "idle-step", "other-meaning", "no-answer",
    "stale-doc", "left-out",
    # The host
    "cannot-save", "cannot-undo", "cannot-rename", "file-exists", "missing-extra", "usage", "interrupted", "internal",
]  # fmt: skip
