// The page's end of a worker's port: one question at a time.

import type { Said } from "./protocol.ts";

/** Seconds without a heartbeat, after which a program is stuck where its timer cannot reach. */
const PATIENCE = 20;

/** A question that got no answer. That is never a verdict. */
export class Unanswered extends Error {
  constructor(
    readonly why: "fault" | "broken" | "refused" | "stuck" | "stopped",
    detail = "",
  ) {
    super(detail);
  }
}

export class Line<Order> {
  /** For the worker. */
  readonly far: MessagePort;
  private readonly near: MessagePort;
  private fail: (error: Unanswered) => void = () => {};

  constructor() {
    ({ port1: this.near, port2: this.far } = new MessageChannel());
  }

  ask<Answer>(order: Order, isWatched = false): Promise<Answer> {
    // Counting, unlike the clock, stands still while the laptop sleeps.
    let silence = 0;
    const watchdog = setInterval(() => {
      if (isWatched && ++silence > PATIENCE) this.fail(new Unanswered("stuck"));
    }, 1000);
    return new Promise<Answer>((resolve, reject) => {
      this.fail = reject;
      this.near.onmessage = ({ data }: MessageEvent<Said>) => {
        silence = 0;
        if (data.kind === "answer") resolve(data.answer as Answer);
        else if (data.kind !== "alive") reject(new Unanswered(data.kind, data.message));
      };
      this.near.postMessage(order);
    }).finally(() => clearInterval(watchdog));
  }

  close(): void {
    this.near.close();
    this.fail(new Unanswered("stopped"));
  }
}
