"""The Language Server Protocol, over `editing`. Nothing here knows the language.

`process` owns the streams, `protocol` the messages, and `server` says which function answers which. `buffers` holds
the open texts, and `dispatcher` says when they are checked. The other files translate.
"""
