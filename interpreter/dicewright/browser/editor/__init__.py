"""The Rules screen's editor: the features of `editing`, with places as the page counts them.

A worker has one thread, so two share the work. One runs `checks`, which can take seconds. The other runs `assistance`
and `navigation`, and takes over the rules that the first has checked, through the cache that the page relays.

A `file` is a bundled name or a path, as everywhere on the page.
"""
