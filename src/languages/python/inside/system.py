"""Stands in for what a program asks of the system: clearing the screen, exiting, and the like."""

from __future__ import annotations

import builtins
import copy
import os
import sys
from _frozen_importlib_external import PathFinder

from . import chance, clock, places, streams
from .values import quote
from .watch import watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# What students import most. Each one more makes every fork slower.
PRELOADED = ("copy", "math", "functools", "collections")
HARMLESS = {"", "clear", "cls", "pause", "reset", "tput", "color", "title", "chcp", "mode"}
SHELLS = {"cmd", "cmd.exe", "/c", "sh", "bash", "-c"}


def leave(code: object = None) -> NoReturn:
    raise SystemExit(code)


def leave_at_once(_status: int) -> NoReturn:
    watch.end(places.stop("exited", places.innermost(sys._getframe())))


def adapt_subprocess(module: Any) -> None:
    real = module.Popen._execute_child
    # A web page's Python has no processes, and would refuse the harmless ones too.
    can_start, module._can_fork_exec = getattr(module, "_can_fork_exec", True), True

    def execute(self: Any, command: Any, *rest: Any) -> None:
        line = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else str(command)
        program = next((word for word in line.lower().split() if word not in SHELLS), "")
        if os.path.basename(program) not in HARMLESS:
            if not can_start:
                raise OSError(f"{sys.platform} does not support processes")
            real(self, command, *rest)
            return
        self._close_pipe_fds(*rest[9:15])
        self.pid = self.returncode = 0

    module.Popen._execute_child = execute


def adapt_asyncio(module: Any) -> None:
    real = module.sleep

    async def sleep(delay: float, result: Any = None) -> Any:
        clock.clock.sleep(max(delay, 0))
        return await real(0, result)

    module.sleep = sleep
    module.BaseEventLoop.time = lambda _: clock.real_monotonic()


def setting(**names: object) -> Callable[[Any], None]:
    return lambda module: vars(module).update(names)


# Modules that are too slow to import for every program, and what to do when one imports them.
ADAPTERS: dict[str, Callable[[Any], None]] = {
    "asyncio": adapt_asyncio,
    "datetime": clock.adapt_datetime,
    "getpass": setting(getpass=lambda prompt="Password: ", stream=None, **_: input(prompt)),
    "numpy.random.bit_generator": setting(randbits=chance.noise),
    "subprocess": adapt_subprocess,
    # These really wait, so they need the real time.
    "queue": setting(time=clock.real_monotonic),
    "threading": setting(_time=clock.real_monotonic),
}


class Adapting:
    """An import hook that runs a module's adapter once the module has loaded."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> Any:
        spec: Any = PathFinder.find_spec(name, path, target) if name in ADAPTERS else None
        if spec is None or spec.origin is None or spec.origin.startswith(places.FOLDER):
            return None
        # All the modules of a zip share one loader.
        spec.loader = copy.copy(spec.loader)
        load = spec.loader.exec_module

        def load_and_adapt(module: Any) -> None:
            load(module)
            ADAPTERS[name](module)

        spec.loader.exec_module = load_and_adapt
        return spec


def install() -> None:
    real_kill = os.kill

    def kill(pid: int, number: int) -> None:
        if pid < clock.FIRST_PID:
            real_kill(pid, number)
        elif number == 9:
            # A real one could not be told from a kill by the machine.
            watch.end(places.stop("crashed", quote("SIGKILL")))
        else:
            sys.modules["_signal"].raise_signal(number)

    vars(builtins).update(exit=leave, quit=leave)
    vars(os).update(
        _exit=leave_at_once,
        kill=kill,
        system=lambda command: 0,
        get_terminal_size=lambda fd=1: os.terminal_size((80, 24)),
    )
    for name in ADAPTERS.keys() & sys.modules.keys():
        ADAPTERS[name](sys.modules[name])
    sys.meta_path.insert(0, Adapting)


def prepare() -> None:
    """Makes the interpreter what every program starts from."""
    for name in PRELOADED:
        __import__(name)
    streams.install()
    chance.install()
    clock.install()
    install()
    # Our own frames must not count against a program.
    sys.setrecursionlimit(1100)
