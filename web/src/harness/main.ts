// A worker that is one process of JavaScript's harness, in src/languages/javascript/inside/.

import type { HarnessNews, Launch } from "../protocol.ts";
import { Node } from "./node.ts";
import { runScript } from "./scripts.ts";

/** The globals of a worker, beside the language's own, that Node.js has too. */
const SHARED =
  /^(atob|btoa|crypto|performance|queueMicrotask|structuredClone|(set|clear)(Timeout|Interval))$/;

const tell: (news: HarnessNews) => void = postMessage.bind(self);

/** A program may then have its own `name` or `location`, as it may in Node.js. */
function removeBrowserGlobals(): void {
  for (let owner = globalThis; owner; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.keys(owner)) {
      if (!SHARED.test(name)) Reflect.deleteProperty(owner, name);
    }
  }
}

self.onmessage = ({ data: launch }: MessageEvent<Launch>): void => {
  try {
    // A host's policy may forbid such scripts, which must not look like the student's mistake.
    runScript("", "probe");
    removeBrowserGlobals();
    new Node(launch, tell).run();
  } catch (error) {
    tell({ kind: "fault", message: `${error}` });
  }
};
tell({ kind: "alive" });
