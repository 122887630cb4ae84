"""Starts another Python with this one's modules."""

import subprocess
import sys
from collections.abc import Mapping


def start_python(
    code: str, *, environment: Mapping[str, str] | None = None, is_quiet: bool = False
) -> "subprocess.Popen[bytes]":
    """Its standard input and output are pipes. It imports nothing from the working folder, and opens no window."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import sys; sys.path[:] = sys.argv[1:]; {code}", *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if is_quiet else None,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
