"""Whatever goes wrong becomes problems and an exit status, and never a traceback."""

import errno
import os

import click

from dicewright.cli import catalogue
from dicewright.core.catalogue.limits import out_of_memory
from dicewright.core.problems import DicewrightError, Fault, Problem

REFUSED, MISUSED, INTERRUPTED = 1, 2, 130


def account_of(trouble: BaseException) -> tuple[list[Problem], int]:
    if isinstance(trouble, DicewrightError):
        return trouble.problems, REFUSED
    if isinstance(trouble, KeyboardInterrupt):
        return [catalogue.interrupted().problem()], INTERRUPTED
    fault = _fault(trouble)
    return [fault.problem()], MISUSED if isinstance(fault, catalogue.Misuse) else REFUSED


def is_closed_pipe(trouble: BaseException) -> bool:
    """The reader of our output has gone, as `head` and `more` do. Windows calls that an invalid argument."""
    if os.name == "nt" and isinstance(trouble, OSError) and trouble.errno == errno.EINVAL:
        return trouble.filename is None
    return isinstance(trouble, BrokenPipeError)


def _fault(trouble: BaseException) -> Fault:
    if isinstance(trouble, Fault):
        return trouble
    if isinstance(trouble, click.UsageError):
        return _misuse(trouble)
    if isinstance(trouble, MemoryError):
        return out_of_memory()
    if isinstance(trouble, OSError) and trouble.strerror:
        from dicewright.host.storage import NO_ROOM

        return catalogue.unwritable(trouble.filename, trouble.strerror, disk_full=trouble.errno in NO_ROOM)
    return catalogue.internal(type(trouble).__name__, str(trouble))


def _misuse(error: click.UsageError) -> Fault:
    """What click itself refuses."""
    command = error.ctx.command_path if error.ctx else "dicewright"
    if isinstance(error, click.NoSuchOption) and error.ctx:
        params = error.ctx.command.get_params(error.ctx)
        flags = [flag for param in params for flag in param.opts if flag.startswith("-")]
        return catalogue.unknown_flag(command, error.option_name, flags)
    sentence = " ".join(error.format_message().split()).removesuffix(".")
    return catalogue.misused(command, sentence[0].lower() + sentence[1:])
