"""What an editor asks of rulesets and game files. The language server and the web app both ask it here.

Each feature is a function of a `Project`, a path and an offset. None knows a protocol. Offsets count the characters of
a file's present text, and text for people is plain unless its name says Markdown.

    The features      problems, fixes, overrides, completion/ (which gives suggestions), signatures, hover/,
                      definition, references, rename/, outline, highlighting, tuning/
    The files         project (the open texts), analyses (what is known of one), roles (which are ours),
                      extents (places that follow edits), inheritance (what a house rule is laid over), warming
    Inside a file     drafts (half-typed YAML, read lazily), spots (parsed YAML, by its schema),
                      passages (the code in a value), index/ (the names)
    Shared wording    phrases, function_help
"""
