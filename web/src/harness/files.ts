// The program's folder, in memory, with the plainest functions of Node.js's `fs`.

// A student's own class of such a name must not take the place of these.
const { Error, Map, Object, String } = globalThis;

export const FOLDER = "/home/student";

/** The whole path of `path`, as a file in `folder` names it. */
export function resolve(path: string, folder = FOLDER): string {
  const parts: string[] = [];
  for (const part of (path.startsWith("/") ? path : `${folder}/${path}`).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

export class Files {
  readonly texts: Map<string, string>;

  constructor(files: Record<string, string>) {
    this.texts = new Map(Object.entries(files).map(([name, text]) => [resolve(name), text]));
  }

  /** `lacks` ends the run, for a use that only Node.js itself can serve. */
  functions(lacks: (part: string) => never): object {
    const { texts } = this;
    const write = (path: string, text: unknown, before = ""): void => {
      if (typeof text !== "string") lacks("Buffer");
      texts.set(resolve(path), before + text);
    };
    return {
      existsSync: (path: string): boolean => texts.has(resolve(path)),
      rmSync: (path: string): void => void texts.delete(resolve(path)),
      writeFileSync: (path: string, text: unknown): void => write(path, text),
      appendFileSync: (path: string, text: unknown): void =>
        write(path, text, texts.get(resolve(path))),
      readFileSync(path: string, encoding?: unknown): string {
        const text = texts.get(resolve(String(path)));
        if (text !== undefined) return encoding ? text : lacks("Buffer");
        const error = new Error(`ENOENT: no such file or directory, open '${path}'`);
        throw Object.assign(error, { code: "ENOENT" });
      },
    };
  }
}
