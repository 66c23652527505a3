// Makes a run of JavaScript's harness that the judge wants, in a new worker, and holds it to its limits.

import type { HarnessEnd, HarnessNews, Launch, Outcome } from "../protocol.ts";
import { startWorker } from "./kit.ts";

const TICK_MS = 250;
const LARGEST_JOURNAL = 64 << 20;

/** `alive` is called while the run is within its limits. `signal` ends it, with no outcome. */
export async function runHarness(
  launch: Launch,
  signal: AbortSignal,
  alive: () => void,
): Promise<Outcome> {
  const worker = await startWorker("harness.js");
  let [journal, silence, spent, timer] = ["", 0, 0, 0];
  try {
    signal.throwIfAborted();
    const end = await new Promise<HarnessEnd>((resolve, reject) => {
      signal.onabort = reject;
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.onmessage = ({ data: news }: MessageEvent<HarnessNews>) => {
        silence = 0;
        if (news.kind === "journal") journal += news.text;
        else if (news.kind === "end") resolve(news.end);
        else if (news.kind === "fault") reject(new Error(news.message));
        if (journal.length > LARGEST_JOURNAL) resolve("oversized");
      };
      // Counting, unlike the clock, stands still while the laptop sleeps.
      timer = setInterval(() => {
        alive();
        silence += TICK_MS;
        spent += TICK_MS;
        if (silence > launch.patience || spent > launch.limit + launch.patience) resolve("timeout");
      }, TICK_MS);
      worker.postMessage(launch);
    });
    return { journal, end };
  } finally {
    clearInterval(timer);
    worker.terminate();
  }
}
