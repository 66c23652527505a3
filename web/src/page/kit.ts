// Fetches the site's files. Each is a script that leaves its content on its own element, since a
// script is all that a browser loads from a folder on disk, in a sandboxed frame, and through a
// redirect to another host. It is also a kind of file that no host refuses or mislabels.

import type { Packed } from "../protocol.ts";
import { data } from "./data.ts";
import { h } from "./dom.ts";

/** How many scripts each large file takes. */
declare const PARTS: Record<Large, number>;

export type Large = "judge" | "python" | "library";

/** A file did not arrive. The message is its path. */
export class Missing extends Error {}

const asked = new Map<string, Promise<unknown>>();

export function content(path: string): Promise<unknown> {
  const fetchAnew = (): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const script = h("script", { src: path });
      // A host may answer with its login page, which loads and leaves nothing.
      script.onload = script.onerror = () => {
        script.remove();
        if ("content" in script) return resolve(script.content);
        asked.delete(path);
        reject(new Missing(path));
      };
      document.head.append(script);
    });
  const promise = asked.get(path) ?? fetchAnew();
  asked.set(path, promise);
  return promise;
}

export async function large<Name extends Large>(
  names: Name[],
  progress: (share: number) => void = () => {},
): Promise<Record<Name, Packed>> {
  const count = names.reduce((sum, name) => sum + PARTS[name], 0);
  let done = 0;
  const part = async (name: Name, number: number): Promise<unknown> => {
    const text = await content(`${data.kit}${name}-${number}.js`);
    progress(++done / count);
    return text;
  };
  const whole = async (name: Name): Promise<unknown[]> => [
    name,
    await Promise.all(Array.from({ length: PARTS[name] }, (_, index) => part(name, index + 1))),
  ];
  return Object.fromEntries(await Promise.all(names.map(whole)));
}

function started(address: string): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(address);
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "Worker"));
    };
  });
}

/** A new worker. A host's own policy may forbid one that is made from text, and allow its file. */
export async function startWorker(file = "worker.js"): Promise<Worker> {
  const path = data.kit + file;
  const text = new Blob([String(await content(path))], { type: "text/javascript" });
  const address = URL.createObjectURL(text);
  return started(address)
    .catch(() => started(path))
    .finally(() => URL.revokeObjectURL(address));
}
