"""Changes to ladders, tables and options, made as edits to a ruleset's text.

`grids` reads each as rows of cells. `rows` and `pasting` give the grid that is wanted, and `writing` finds the least
that the file must then say, given what it inherits. `edits` joins these, and checks the outcome by loading it.
"""
