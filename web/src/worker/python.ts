// Pyodide, made to behave like a fork server: every program starts from the same memory, and
// whatever it has done to the interpreter is undone by copying that memory back.

import { loadPyodide } from "pyodide";
import createPyodideModule, { type Settings } from "pyodide/pyodide.asm.mjs";

/** The head of Pyodide's list of packages, of which a site has none. */
declare const PYODIDE_INFO: object;

/** What Emscripten exposes, as far as it is used here. */
export interface Emscripten {
  HEAPU8: Uint8Array;
  memory: WebAssembly.Memory;
  FS: {
    streams: ({ fd: number } | null)[];
    close(stream: object): void;
    chdir(path: string): void;
    chmod(path: string, mode: number): void;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    lstat(path: string): { mode: number };
    isDir(mode: number): boolean;
    rmdir(path: string): void;
    unlink(path: string): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, data: Uint8Array): void;
  };
  stackSave(): number;
  stackRestore(pointer: number): void;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(code: number): number;
  _sbrk(more: number): number;
  _emscripten_stack_get_end(): number;
}

// page.py has the same paths and signal, and browser/interpreter.rs the same endings.
const FOLDER = "/home/student";
const ORDER = "/run/order";
const JOURNAL = "/run/journal";
const SIGPROF = 27;
const TICK_MS = 10;
const Ending = { left: 0, tooDeep: 1, crashed: 2 };

const PAGE_BYTES = 1 << 16;

/** What stands between a program that may be hostile and the worker. */
export interface Guard {
  /** Gets the functions of JavaScript that Python can call, before Python is made of them. */
  confine(imports: WebAssembly.ModuleImports): void;
  /** Python has booted. These folders are emptied for each process. */
  seal(module: Emscripten, folders: string[]): void;
  /** Calls `run`, which is one process, within the limits. */
  around<Result>(run: () => Result): Result;
}

export class Python {
  /** Bytes that a program may use. */
  limit = Number.POSITIVE_INFINITY;
  private readonly folders: string[];
  private readonly entry: number;
  private readonly stack: number;
  private readonly streams: Set<object | null>;
  private readonly saved: [start: number, bytes: Uint8Array][];

  static async load(
    [wasm, library]: [Response, Response],
    boot: string,
    alive: () => void,
    guard?: Guard,
  ): Promise<Python> {
    const errors: string[] = [];
    // Pyodide fetches these two, and nothing else here has any use for the network.
    self.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : library);
    const pyodide = await loadPyodide({
      indexURL: "file:///",
      lockFileContents: JSON.stringify({ info: PYODIDE_INFO, packages: {} }),
      createPyodideModule: (given) => {
        const settings = given as unknown as Settings;
        const { instantiateWasm } = settings;
        settings.instantiateWasm = (imports, done) => {
          guard?.confine(imports.env);
          return instantiateWasm(imports, done);
        };
        return createPyodideModule(settings);
      },
      env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1", TZ: "UTC0", USER: "student", HOME: FOLDER },
      stdout: () => {},
      stderr: (line) => void errors.splice(0, errors.length, line),
    });
    const module = (pyodide as unknown as { _module: Emscripten })._module;
    module.FS.mkdirTree("/run");
    module.FS.chdir(FOLDER);
    // Python reads this every 50 steps to learn of a signal. It is meant to be memory that another
    // thread writes, but a getter needs no such memory, and so no special headers.
    let due = 0;
    const timer = {
      get 0(): number {
        const now = performance.now();
        if (now < due) return 0;
        due = now + TICK_MS;
        alive();
        return SIGPROF;
      },
      set 0(_cleared: number) {},
    };
    pyodide.setInterruptBuffer(timer as unknown as Int32Array);
    if (module._PyRun_SimpleString(module.stringToNewUTF8(boot)) !== 0) throw new Error(errors[0]);
    return new Python(module, guard);
  }

  private constructor(
    private readonly module: Emscripten,
    private readonly guard?: Guard,
  ) {
    // A student's own program may find its compiled code there again. A stranger's finds nothing.
    this.folders = [FOLDER, "/tmp", ...(guard ? ["/run"] : [])];
    guard?.seal(module, this.folders);
    this.entry = module.stringToNewUTF8("__import__('sys').modules['_grader.page'].serve()");
    this.stack = module.stackSave();
    this.streams = new Set(module.FS.streams);
    const part = (start: number, end: number): [number, Uint8Array] => [
      start,
      module.HEAPU8.slice(start, end),
    ];
    // Between these two lies the free part of the stack.
    this.saved = [part(0, module._emscripten_stack_get_end()), part(this.stack, module._sbrk(0))];
    const { memory } = module;
    const [grow, own] = [memory.grow.bind(memory), this.size];
    memory.grow = (pages: number): number => {
      if (this.size + pages * PAGE_BYTES > own + this.limit) throw new RangeError("memory limit");
      return grow(pages);
    };
  }

  /** Bytes of memory that it holds, which never become fewer. */
  get size(): number {
    return this.module.memory.buffer.byteLength;
  }

  /** Runs one process, and returns how it ended. Its files stay until the next. */
  process(order: Uint8Array): number {
    const { module } = this;
    this.clear();
    module.FS.writeFile(ORDER, order);
    module.FS.writeFile(JOURNAL, new Uint8Array());
    try {
      const run = (): number => module._PyRun_SimpleString(this.entry);
      this.guard ? this.guard.around(run) : run();
      return Ending.crashed;
    } catch (error) {
      // `_exit` throws this through all of Python's frames, where no handler sees it.
      const { name, status } = Object(error);
      if (name === "ExitStatus" && status === 0) return Ending.left;
      return name === "RangeError" || name === "InternalError" ? Ending.tooDeep : Ending.crashed;
    } finally {
      // What is not copied back would still hold the last program, or the model solution.
      this.saved.forEach(([start, bytes], index) => {
        module.HEAPU8.set(bytes, start);
        if (this.guard) module.HEAPU8.fill(0, start + bytes.length, this.saved[index + 1]?.[0]);
      });
      module.stackRestore(this.stack);
      for (const stream of module.FS.streams) {
        if (stream && !this.streams.has(stream)) module.FS.close(stream);
      }
    }
  }

  /** Removes the last process's files. */
  clear(): void {
    for (const folder of this.folders) this.empty(folder);
    this.module.FS.chdir(FOLDER);
  }

  read(path: string): Uint8Array | null {
    try {
      return this.module.FS.readFile(path);
    } catch {
      return null;
    }
  }

  private empty(folder: string): void {
    const { FS } = this.module;
    FS.mkdirTree(folder);
    FS.chmod(folder, 0o777);
    for (const name of FS.readdir(folder).filter((name) => name !== "." && name !== "..")) {
      const path = `${folder}/${name}`;
      if (FS.isDir(FS.lstat(path).mode)) {
        this.empty(path);
        FS.chdir("/");
        FS.rmdir(path);
      } else {
        FS.unlink(path);
      }
    }
  }
}
