"""Between paths and URIs. A client knows a file by its own spelling, so answers keep to that as far as it goes."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from urllib.parse import quote, unquote

_FILE = re.compile(r"file:(?://(?P<host>[^/]*))?(?P<path>/.*)", re.I | re.S)
_DRIVE = re.compile(r"/[A-Za-z]:")


def path_of(uri: str, *, on_windows: bool = os.name == "nt") -> str | None:
    """None if it names no file on a disk."""
    if not (parts := _FILE.fullmatch(uri)):
        return None
    host, path = unquote(parts["host"] or ""), unquote(parts["path"], errors="surrogateescape")
    if host not in ("", "localhost"):
        path = f"//{host}{path}"
    elif on_windows and _DRIVE.match(path):
        path = path[1:] if path[3:] else f"{path[1:]}/"
    return path.replace("/", "\\") if on_windows else path


def name_in(uri: str) -> str:
    """A name that a file could have, for a buffer that is none."""
    last = re.split("[:/]", uri.partition("?")[0])[-1]
    return re.sub(r"[^\w.-]", "_", unquote(last))[:60]


def uri_of(path: str, known: Iterable[str], real_path: Callable[[str], str]) -> str:
    """Through the nearest folder that lies on the way to one of the `known` URIs."""
    file = PurePath(path)
    folders = {real_path(folder): uri for each in known for uri in _ancestors(each) if (folder := path_of(uri))}
    for parent in file.parents:
        if uri := folders.get(str(parent)):
            return f"{uri}/{quote(file.relative_to(parent).as_posix(), errors='surrogateescape')}"
    return file.as_uri()


def _ancestors(uri: str) -> Iterator[str]:
    while path_of(uri := uri.rpartition("/")[0]) and not uri.endswith("/"):
        yield uri
