"""Finds lines in the student's own files, and describes exceptions.

The forms are those of `Place`, `Raised` and `Stop` in runner/stop.rs.
"""

from __future__ import annotations

import errno
import os

from .values import array, class_name, lineage, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

FOLDER = os.getcwd() + os.sep
NOWHERE = "null"
MOST_MESSAGE = 1000
# What these need, the sandbox does not give.
CONFINED = ("multiprocessing", "socket", "subprocess")
REFUSALS = (errno.EPERM, errno.EACCES, errno.EAGAIN, errno.ENOSYS, errno.EROFS)
# An exception's own class could answer for `__traceback__`.
traceback_of = vars(BaseException)["__traceback__"].__get__

# The main file's path, and its source.
main = ""
source = ""
# The classes of the last exception, and their names. The next one mostly has the same.
last_bases: tuple[type, ...] = ()
kinds = ""


def place(path: str, line: int | None) -> str:
    if not line or line < 0 or not path.startswith(FOLDER):
        return NOWHERE
    file = "null" if path == main else quote(path[len(FOLDER) :])
    return f'{{"file":{file},"line":{line}}}'


def own_frames(frame: FrameType | None) -> list[FrameType]:
    """The student's frames on a stack, outermost first."""
    frames = []
    while frame is not None:
        if frame.f_code.co_filename.startswith(FOLDER):
            frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def innermost(frame: FrameType | None) -> str:
    frames = own_frames(frame)
    return place(frames[-1].f_code.co_filename, frames[-1].f_lineno) if frames else NOWHERE


def own_lines(error: BaseException) -> list[tuple[str, int]]:
    """The student's lines in an exception's traceback, outermost first."""
    lines = []
    entry = traceback_of(error)
    while entry is not None:
        path = entry.tb_frame.f_code.co_filename
        if path.startswith(FOLDER):
            lines.append((path, entry.tb_lineno or 0))
        entry = entry.tb_next
    return lines


def origin(error: BaseException) -> str:
    lines = own_lines(error)
    if type(error) in (SyntaxError, IndentationError, TabError):
        path, line = getattr(error, "filename", None), getattr(error, "lineno", None)
        if type(path) is str and type(line) is int and path.startswith(FOLDER):
            return place(path, min(line, 1 << 30))
    if type(error) is RecursionError and lines:
        # Where the stack runs out is chance; the call that fills it is what the student needs.
        last = lines[-60:]
        repeated = [line for line in set(last) if last.count(line) > 2]
        return place(*min(repeated, default=lines[-1]))
    return place(*lines[-1]) if lines else NOWHERE


def message(error: BaseException) -> str:
    try:
        text = str.__str__(str(error.msg if isinstance(error, SyntaxError) else error))
    except BaseException:
        return ""
    if text.startswith("maximum recursion depth exceeded"):
        return "maximum recursion depth exceeded"
    return text[:MOST_MESSAGE]


def refusal(error: BaseException) -> str | None:
    """The library that raised `error` because the sandbox has refused it something."""
    is_system = issubclass(type(error), OSError)
    if not is_system or vars(OSError)["errno"].__get__(error) not in REFUSALS:
        return None
    library = None
    entry = traceback_of(error)
    while entry is not None:
        code, package = entry.tb_frame.f_code, entry.tb_frame.f_globals.get("__name__")
        if code.co_filename.startswith(FOLDER):
            library = "os.fork" if "fork" in code.co_names else None
        elif type(package) is str and library not in CONFINED:
            library = next((name for name in CONFINED if package.partition(".")[0] == name), None)
        entry = entry.tb_next
    return library


def raised(error: BaseException) -> str:
    global last_bases, kinds
    if (bases := lineage(type(error))) is not last_bases:
        last_bases, kinds = bases, array(quote(class_name(kind)) for kind in bases[:-1][:20])
    name = error.name if type(error) is ModuleNotFoundError else refusal(error)
    module = quote(name[:200]) if type(name) is str else "null"
    return (
        f'{{"kinds":{kinds},"message":{quote(message(error))},'
        f'"place":{origin(error)},"module":{module}}}'
    )


def stop(kind: str, detail: str) -> str:
    return f'{{"{kind}":{detail}}}'
