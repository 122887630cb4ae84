"""What an editor asks of rulesets and game files. The language server and the web app both ask it here.

Each feature has a file, with a function of a `Project`, a path and an offset. None knows a protocol. Offsets count the
characters of a file's present text, and text for people is plain unless its name says Markdown.
"""
