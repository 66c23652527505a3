// The desk's workers. One is its clerk, and each of the others is a cell that runs programs.

import type { Answered, CellOrder, ClerkOrder, Said } from "../desk/protocol.ts";
import { Confinement } from "./guard.ts";
import { Judge, Refusal } from "./judge.ts";
import { Python } from "./python.ts";
import { unpack } from "./unpack.ts";

const WORN_BYTES = 192 << 20;
const HEARTBEAT_MS = 500;
/** Python's timer ticks at most this often in a second, and only while a program runs. */
const TICKS = 100;

let judge: Judge;

async function clerk(order: ClerkOrder): Promise<Answered> {
  if (order.judge) judge = await Judge.load(unpack(order.judge));
  const { answer, changed, saved } = judge.ask(order.question, "ask_clerk", order.files) as {
    answer: unknown;
    changed: [string, number | null][];
    saved: number;
  };
  const bytes = judge.outbox(changed.reduce((sum, [, size]) => sum + (size ?? 0), saved));
  let at = 0;
  const next = (size: number): Uint8Array<ArrayBuffer> => {
    at += size;
    return bytes.slice(at - size, at);
  };
  const files = changed.map(([path, size]) => ({ path, bytes: size === null ? null : next(size) }));
  return { answer, changed: files, saved: next(saved) };
}

function cell(tell: (said: Said) => void): (order: CellOrder) => Promise<unknown> {
  const guard = new Confinement();
  let [lastBeat, ticks, mostTicks] = [0, 0, Number.POSITIVE_INFINITY];
  guard.onStart = () => {
    if (guard.refused) throw new Error(guard.refused);
    ticks = 0;
    beat();
  };
  // A program that has put its own timer out of action falls silent, and the page ends it.
  function beat(): void {
    if (++ticks > mostTicks || Date.now() - lastBeat < HEARTBEAT_MS) return;
    lastBeat = Date.now();
    tell({ kind: "alive" });
  }
  const ask = (question: object): unknown => judge.ask(question, "ask_cell");
  return async (order) => {
    try {
      if ("grade" in order) {
        const graded = ask(order);
        judge.python.clear();
        return { graded, isWorn: judge.python.size > WORN_BYTES };
      }
      const { kit, exercise, hints } = order.open;
      judge = await Judge.load(unpack(kit.judge));
      const limits = ask({ open: exercise }) as { bytes: number; seconds: number };
      const library = unpack(kit.library, "application/zip");
      judge.python = await Python.load(
        [unpack(kit.python), library],
        ask({ boot: null }) as string,
        beat,
        guard,
      );
      judge.python.limit = limits.bytes;
      mostTicks = (30 * limits.seconds + 20) * TICKS;
      const warnings = ask({ plan: { hints } });
      guard.freeze();
      return warnings;
    } finally {
      if (guard.refused) tell({ kind: "refused", message: guard.refused });
    }
  };
}

function serve<Order>(port: MessagePort, answer: (order: Order) => Promise<unknown>): void {
  const tell = (said: Said): void => port.postMessage(said);
  port.onmessage = ({ data }: MessageEvent<Order>) =>
    answer(data).then(
      (answer) => tell({ kind: "answer", answer }),
      (error) => {
        const isRefusal = error instanceof Refusal;
        tell({
          kind: isRefusal ? "fault" : "broken",
          message: isRefusal ? error.message : String(error),
        });
      },
    );
  // Pyodide only warns when it cannot be compiled, and then waits for ever.
  console.warn = (error: unknown) => {
    if (error instanceof Error) tell({ kind: "broken", message: String(error) });
  };
}

// The first message brings the port to the page, and says which of the two this is.
self.onmessage = ({ data, ports: [port] }: MessageEvent<"clerk" | "cell">) => {
  if (port && data === "clerk") serve(port, clerk);
  else if (port)
    serve(
      port,
      cell((said) => port.postMessage(said)),
    );
};
postMessage("started");
