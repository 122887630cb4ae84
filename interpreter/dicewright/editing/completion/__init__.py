"""What may be typed at the cursor.

No answer waits for the file to be loaded. The way to the cursor is read in the present text, and the names come from
the last analysis.

    answers        `complete`: spells the candidates for their place in the YAML
    in_code        the candidates in an expression or a step
    in_data        those for keys, and for values outside expressions
    candidates     what those two give
    cursor         the drafts that lead to the cursor, and what the bases have there
    surroundings   the calls and operands around it, in a half-typed expression
    scopes         the locals that it sees, by running the checker as far as there
    declarations   half-typed fields and routines, read against the last analysis
    callees        the parameters of what can be called
"""

from dicewright.editing.completion.answers import complete

__all__ = ["complete"]
