"""A warm interpreter that forks for each program.

It never sees a program or an answer, which go straight to the new process, so nothing of one
student's is in the memory of the next. server.rs is the other end.
"""

from __future__ import annotations

import _socket
import gc
import posix
import sys
from _struct import pack, unpack
from marshal import dumps, loads

from . import calls, chance, console, system
from .forked import Forked, shared_journal
from .link import Link
from .program import Program
from .purity import can_be_kept
from .steps import unpack_batch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# The exit code of a process in which the program has broken our side.
BROKEN = 70
LARGEST_CODE = 1 << 20

host = Forked()


def keep_compiled(link: Link, known: bytes) -> None:
    """Has the grader keep a console program's code from its first game to the others."""
    compile_whole = Program.whole

    def whole(program: Program) -> Any:
        if known:
            return loads(known)
        code = compile_whole(program)
        data = dumps(code) if can_be_kept(code) else b""
        link.send(b"C" + (data if len(data) < LARGEST_CODE else b""))
        return code

    Program.whole = whole  # type: ignore[assignment,method-assign]


def child(files: tuple[int, ...], nothing: int, kept: dict[int, Any]) -> NoReturn:
    try:
        # This also closes the server's socket.
        posix.dup2(nothing, 0)
        link = host.link = Link(files[0])
        request = loads(link.receive())
        chance.seed, request["peer"] = request["seed"], files[-1]
        # From here on, what goes wrong is the program's doing.
        link.send(b"started")
        if len(files) > 1:
            calls.run(request, shared_journal(files[1]), kept)
        keep_compiled(link, request["compiled"])
        console.run(request, link)
    finally:
        posix._exit(BROKEN)


def next_order(socket: _socket.socket, nothing: int, kept: dict[int, Any]) -> tuple[bytes, int]:
    """Forks before it is asked to, while the grader is still judging the last program.

    The new process takes the order. It runs the program if that is what is asked, and else ends.
    """
    told, tell = posix.pipe()
    pid = posix.fork()
    if pid == 0:
        order = b""
        try:
            order, attached, _, _ = socket.recvmsg(1, 64)
            posix.write(tell, order)
            posix.close(tell)
            posix.close(told)
        finally:
            if order != b"F":
                posix._exit(0)
        child(unpack(f"{len(attached[0][2]) // 4}i", attached[0][2]), nothing, kept)
    posix.close(tell)
    order = posix.read(told, 1)
    posix.close(told)
    if order != b"F":
        posix.waitpid(pid, 0)
    return order, pid


def serve() -> None:
    system.prepare()
    socket, link = _socket.socket(fileno=0), Link(0)
    nothing = posix.open("/dev/null", posix.O_RDWR)
    kept: dict[int, Any] = {}
    sys.stderr.flush()
    posix.dup2(nothing, 2)
    gc.collect()
    gc.freeze()
    link.send(b"")
    while True:
        order, pid = next_order(socket, nothing, kept)
        if order == b"F":
            link.send(pack("<i", pid))
            # The grader may signal the process until it asks for this, so the id must stay taken.
            link.exactly(1)
            link.send(pack("<i", posix.waitpid(pid, 0)[1]))
        elif order == b"K":
            number, batch, dropped = loads(link.receive())
            kept[number] = unpack_batch(batch)
            for number in dropped:
                del kept[number]
            gc.freeze()
        else:
            return
