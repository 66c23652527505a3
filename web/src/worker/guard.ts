// Confines a stranger's program to Python's own memory and its scratch folders.
//
// WebAssembly can do nothing but call the functions that it imports. Pyodide's bridge to
// JavaScript, sockets, `ctypes` and the loading of libraries are all among those, so only a list of
// them goes on working once Python has booted. That holds whatever a program does to Python itself.

import type { Emscripten, Guard } from "./python.ts";

const FILES =
  "chdir chmod dup dup3 faccessat fadvise64 fchdir fchmod fchmodat2 fchown32 fchownat fcntl64 " +
  "fdatasync fstat64 fstatfs64 ftruncate64 getcwd getdents64 getuid32_js ioctl lstat64 mkdirat " +
  "newfstatat openat pipe readlinkat renameat rmdir stat64 statfs64 symlinkat truncate64 " +
  "umask_js unlinkat utimensat";
const OTHERS =
  "fd_close fd_fdstat_get fd_pread fd_pwrite fd_read fd_seek fd_sync fd_write _try_fcntl64 " +
  "environ_get environ_sizes_get random_get clock_res_get clock_time_get emscripten_date_now " +
  "emscripten_get_now _gmtime_js _localtime_js _mktime_js _timegm_js _tzset_js " +
  "emscripten_get_heap_max emscripten_resize_heap __call_sighandler " +
  "_Py_CheckEmscriptenSignals_Helper _Py_emscripten_runtime _PyEM_TrampolineCall_JS";
const ALLOWED = new Set([
  ...FILES.split(" ").map((name) => `__syscall_${name}`),
  ...OTHERS.split(" "),
]);

/** These end a process. Emscripten's own would shut down the interpreter for good. */
const ENDINGS = new Set(["exit", "proc_exit", "_abort_js", "__assert_fail"]);

/** What one process may write, and how many files and folders it may make. */
const MOST_BYTES = 256 << 20;
const MOST_ENTRIES = 5000;
const Errno = { denied: 2, noSpace: 51 };

interface Node {
  mode: number;
  usedBytes?: number;
  contents?: Record<string, Node>;
  node_ops: { setattr?(node: Node, attributes: { size?: number }): void };
}

interface Stream {
  fd: number | null;
  node: Node;
  position: number;
  shared: object;
}

type Resize = (node: Node, size: number) => void;

/** Emscripten's files, as far as the guard changes them. */
interface Files {
  root: Node;
  nextInode: number;
  streams: (Stream | null)[];
  filesystems: { MEMFS: { resizeFileStorage: Resize } };
  ErrnoError: new (number: number) => Error;
  isDir(mode: number): boolean;
  isChrdev(mode: number): boolean;
  lookupPath(path: string): { node: Node };
  nodePermissions(node: Node, wanted: string): number;
  createNode(...given: unknown[]): Node;
  write(stream: Stream, bytes: unknown, start: number, size: number, at?: number): number;
}

export class Confinement implements Guard {
  /** The first function that a program has called and may not. The worker is then of no more use. */
  refused: string | null = null;
  /** Called as each process starts. */
  onStart: () => void = () => {};
  /** Ends the time in which the exercise's own programs and our tools may fill the cache. */
  freeze: () => void = () => {};
  private isSealed = false;
  private readonly frozen = new Set<Node>();
  /** What the process in hand may still use, if there is one. */
  private room: { bytes: number; entries: number } | null = null;
  private restore: () => void = () => {};

  confine(imports: WebAssembly.ModuleImports): void {
    for (const [name, real] of Object.entries(imports)) {
      const stop = (status?: unknown): never => {
        if (!ENDINGS.has(name)) this.refused ??= name;
        throw Object.assign(
          new Error(name),
          name.endsWith("exit") && { name: "ExitStatus", status },
        );
      };
      if (ALLOWED.has(name)) continue;
      if (typeof real === "function") {
        const guarded = (...given: unknown[]): unknown =>
          this.isSealed ? stop(given[0]) : real(...given);
        // Emscripten keeps a function's signature on it.
        imports[name] = Object.assign(guarded, real);
      } else if (String(real).includes("Suspending")) {
        imports[name] = stop;
      }
    }
  }

  seal(module: Emscripten, folders: string[]): void {
    const files = module.FS as unknown as Files;
    let nextInode = 0;
    this.freeze = () => {
      this.freezeAllBut(files, new Set(folders.map((path) => files.lookupPath(path).node)));
      ({ nextInode } = files);
    };
    this.meter(files);
    const streams = files.streams.map(
      (stream) => stream && { stream, shared: { ...stream.shared } },
    );
    this.restore = () => {
      files.streams.length = 0;
      streams.forEach((kept, fd) => {
        files.streams[fd] = kept && Object.assign(kept.stream, { fd, shared: { ...kept.shared } });
      });
      files.nextInode = nextInode || files.nextInode;
    };
    this.isSealed = true;
  }

  around<Result>(run: () => Result): Result {
    this.onStart();
    this.room = { bytes: MOST_BYTES, entries: MOST_ENTRIES };
    try {
      return run();
    } catch (error) {
      // Emscripten has tripped over something that a machine would have answered. That is no crash.
      if (error instanceof TypeError) this.refused ??= error.message;
      throw error;
    } finally {
      this.room = null;
      this.restore();
    }
  }

  /** Nothing that is there now can be changed, except what the `scratch` folders hold. */
  private freezeAllBut(files: Files, scratch: Set<Node>): void {
    const [{ frozen }, pending] = [this, [files.root]];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const setattr = (_: Node, { size }: { size?: number }): void => {
        if (size !== undefined) throw new files.ErrnoError(Errno.denied);
      };
      node.node_ops = { ...node.node_ops, setattr };
      if (scratch.has(node) || files.isChrdev(node.mode)) continue;
      frozen.add(node);
      if (files.isDir(node.mode)) pending.push(...Object.values(node.contents ?? {}));
    }
    files.nodePermissions = (node, wanted) =>
      wanted.includes("w") && frozen.has(node) ? Errno.denied : 0;
  }

  private meter(files: Files): void {
    const use = (kind: "bytes" | "entries", count: number): void => {
      if (!this.room) return;
      if (!(count <= this.room[kind])) throw new files.ErrnoError(Errno.noSpace);
      this.room[kind] -= Math.max(count, 0);
    };
    const { MEMFS } = files.filesystems;
    const [{ write, createNode }, resize] = [files, MEMFS.resizeFileStorage];
    files.write = (stream, bytes, start, size, at) => {
      // Nobody reads what goes to a device, and Pyodide would keep it.
      if (files.isChrdev(stream.node.mode)) return size;
      // A file that was opened for reading can be given other flags afterwards.
      if (this.frozen.has(stream.node)) throw new files.ErrnoError(Errno.denied);
      use("bytes", Math.max(size, (at ?? stream.position) + size - (stream.node.usedBytes ?? 0)));
      return write(stream, bytes, start, size, at);
    };
    MEMFS.resizeFileStorage = (node, size) => {
      use("bytes", size);
      resize(node, size);
    };
    files.createNode = (...given) => {
      use("entries", 1);
      return createNode(...given);
    };
  }
}
