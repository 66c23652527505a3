// The grader's own judge, compiled to WebAssembly. src/browser/wasm.rs is the other side.

import type { Python } from "./python.ts";

interface Exports {
  memory: WebAssembly.Memory;
  inbox(size: number): number;
  ask(): void;
  ask_clerk(size: number): void;
  ask_cell(size: number): void;
  outbox(): number;
}

type Told =
  { finished: { check: string; passed: boolean } } | { answer: unknown } | { fault: string };

/** The judge could not answer, though it is still sound. */
export class Refusal extends Error {}

export class Judge {
  python!: Python;
  finished: (check: string, passed: boolean) => void = () => {};
  private exports!: Exports;
  private file: Uint8Array | null = null;
  private last: Told | null = null;

  static async load(wasm: Response): Promise<Judge> {
    const judge = new Judge();
    const module = await WebAssembly.compileStreaming(wasm);
    const imports: WebAssembly.Imports = { page: judge.imports() };
    // A crate may bring bindings for JavaScript, which the judge never calls.
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      const refuse = (): never => {
        throw new Error(`the judge has called ${name}`);
      };
      if (from.startsWith("__wbindgen")) imports[from] = { ...imports[from], [name]: refuse };
    }
    const instance = await WebAssembly.instantiate(module, imports);
    judge.exports = instance.exports as unknown as Exports;
    return judge;
  }

  /** The first `size` bytes of the files that came with the clerk's last answer. */
  outbox(size: number): Uint8Array<ArrayBuffer> {
    return this.bytes(this.exports.outbox(), size).slice();
  }

  ask(
    question: object,
    of: "ask" | "ask_clerk" | "ask_cell" = "ask",
    files: Uint8Array[] = [],
  ): unknown {
    const json = new TextEncoder().encode(JSON.stringify(question));
    const parts = [json, ...files];
    let at = this.exports.inbox(parts.reduce((sum, { length }) => sum + length, 0));
    for (const part of parts) {
      this.bytes(at, part.length).set(part);
      at += part.length;
    }
    this.exports[of](json.length);
    const told = this.last;
    this.last = null;
    if (told && "answer" in told) return told.answer;
    throw new Refusal(told && "fault" in told ? told.fault : "");
  }

  private bytes(start: number, size: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, size);
  }

  private imports(): WebAssembly.ModuleImports {
    const text = (start: number, size: number): string =>
      new TextDecoder().decode(this.bytes(start, size));
    return {
      process: (start: number, size: number): number =>
        this.python.process(this.bytes(start, size)),
      open: (start: number, size: number): number => {
        this.file = this.python.read(text(start, size));
        return this.file?.length ?? -1;
      },
      copy: (start: number, size: number): void => {
        this.bytes(start, size).set(this.file ?? []);
        this.file = null;
      },
      tell: (start: number, size: number): void => {
        const told: Told = JSON.parse(text(start, size));
        if ("finished" in told) this.finished(told.finished.check, told.finished.passed);
        else this.last = told;
      },
    };
  }
}
