"""The interpreter's `-c` program: takes the other modules from the grader, and starts the server.

They come over the socket on standard input, so nothing has to be installed or written to disk.
A web page has no socket, and calls `load` itself.
"""

import marshal
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType


def receive(size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += posix.read(0, size - len(data)) or sys.exit(1)
    return data


def package(name: str) -> object:
    if name not in sys.modules:
        sys.modules[name] = type(sys)(name)
        sys.modules[name].__path__ = []
    return sys.modules[name]


def compiled(path: str, source: str) -> "CodeType":
    return compile(source, f"<grader {path}>", "exec", optimize=2)


def load(sources: list[tuple[str, str]]) -> dict[str, object]:
    """Makes each source a module in the package `_grader`, and returns the names of the last."""
    vars(package("_grader"))["load"] = load
    for path, source in sources:
        whole = "_grader." + path.replace("/", ".")
        module = sys.modules[whole] = type(sys)(whole)
        module.__package__, _, name = whole.rpartition(".")
        setattr(package(module.__package__), name, module)
        exec(compiled(path, source), vars(module))
    return vars(module)


if __name__ == "__main__":
    sys.path[:], modules = marshal.loads(receive(int.from_bytes(receive(4), "little")))
    load(modules)
    sys.modules["_grader.server"].serve()
