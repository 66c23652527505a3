// As much of Node.js as the harness needs. A program that uses more of it gets no verdict.

import { format, inspect } from "node-inspect-extracted";
import type { HarnessEnd, HarnessNews, Launch } from "../protocol.ts";
import { Files, FOLDER, resolve } from "./files.ts";
import { compileScript, evaluate, runScript } from "./scripts.ts";

/** The names of Node.js's own modules. */
declare const NODE_MODULES: string[];

// A student's own class of such a name must not take the place of these.
const { Error, JSON, Map, Object, Proxy, performance } = globalThis;

interface Place {
  filename: string;
  lineOffset?: number;
}

export class Node {
  private readonly files: Files;
  private readonly modules = new Map<string, { exports: unknown }>();
  private hasEnded = false;

  constructor(
    private readonly launch: Launch,
    private readonly tell: (news: HarnessNews) => void,
  ) {
    this.files = new Files(launch.files);
    const process = {
      argv: ["node", "main.js"],
      env: launch.environment,
      cwd: () => FOLDER,
      cpuUsage: () => ({ user: performance.now() * 1000, system: 0 }),
      reallyExit: () => this.end("exited"),
    };
    const fs = {
      ...this.files.functions((part) => this.end({ lacks: part })),
      // The journal is the one file that is written piece by piece.
      openSync: (path: string) => (path === ".journal" ? 3 : this.end({ lacks: "fs.openSync" })),
      writeSync: (file: number, text: string) =>
        file === 3 ? this.say({ kind: "journal", text }) : this.end({ lacks: "fs.writeSync" }),
    };
    const vm = {
      Script: class {
        constructor(source: string, { filename }: Place) {
          compileScript(source, filename);
        }
      },
      runInThisContext: (source: string, place?: Place) =>
        place ? runScript(source, place.filename, place.lineOffset) : evaluate(source, "node:vm"),
    };
    const module = { createRequire: (file: string) => this.requireFrom(file) };
    const present: Record<string, object> = { process, fs, vm, module, util: { format, inspect } };
    for (const name of NODE_MODULES) {
      this.modules.set(name, { exports: this.partial(name, present[name] ?? (() => {})) });
    }
    Object.assign(globalThis, {
      global: globalThis,
      process: this.modules.get("process")?.exports,
      Buffer: this.partial("Buffer", () => {}),
    });
  }

  run(): void {
    try {
      for (const script of this.launch.scripts) this.load(resolve(script));
    } catch (error) {
      if (!this.hasEnded) throw error;
    }
  }

  private say(news: HarnessNews): void {
    if (this.hasEnded) throw new Error("the process has ended");
    this.tell(news);
  }

  /** A worker cannot end at once, so the page ends it. Until then, each write fails. */
  private end(end: HarnessEnd): never {
    this.say({ kind: "end", end });
    this.hasEnded = true;
    throw new Error("the process has ended");
  }

  /** `present`, with a stand-in for each part that it lacks. Only a call of one ends the run. */
  private partial(name: string, present: object): object {
    const lacks = (): never => this.end({ lacks: name });
    return new Proxy(present, {
      get: (own, key) => {
        if (key in own || key === "default" || typeof key === "symbol") return Object(own)[key];
        const part = `${name}.${key}`;
        // Such as `os.EOL`, where the text is wanted.
        const toText = (): never => this.end({ lacks: part });
        const standIn = Object.assign(class {}, { toString: toText, valueOf: toText });
        return this.partial(part, standIn);
      },
      apply: lacks,
      construct: lacks,
    });
  }

  private requireFrom(file: string): (name: string) => unknown {
    return (name) => {
      const isPath = /^\.{0,2}\//.test(name);
      const builtIn = !isPath && this.modules.get(name.replace(/^node:/, ""));
      if (builtIn) return builtIn.exports;
      const paths = ["", ".js", ".json", "/index.js"].map((end) =>
        resolve(name + end, `${file}/..`),
      );
      const path = isPath && paths.find((path) => this.files.texts.has(path));
      if (path) return this.load(path);
      throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
    };
  }

  private load(path: string): unknown {
    const source = this.files.texts.get(path) ?? "";
    if (path.endsWith(".json")) return JSON.parse(source);
    const known = this.modules.get(path);
    if (known) return known.exports;
    const module = { exports: {} };
    this.modules.set(path, module);
    const parameters = "exports, require, module, __filename, __dirname";
    const body = evaluate(`function (${parameters}) {${source}\n}`, path) as () => void;
    const values = [module.exports, this.requireFrom(path), module, path, resolve("..", path)];
    Object(body).apply(module.exports, values);
    return module.exports;
  }
}
