"""The web app's half in Python, which runs in a worker under Pyodide. It uses nothing of the browser itself.

The page calls the functions that are marked with `@remote`, as `module.function`, and gets plain data. That data is no
public format: the page and this package are always built together.
"""
