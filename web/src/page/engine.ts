// The page's end of the worker: one question at a time, and a way to stop any of them.

import type { Launch, News, Order, Outcome, Questions, Wanted } from "../protocol.ts";
import { data } from "./data.ts";
import { runHarness } from "./harness.ts";
import { content, large, Missing, startWorker } from "./kit.ts";

/** Seconds without a heartbeat, after which Python is stuck where its own timer cannot reach. */
const PATIENCE = 20;

export type State = "loading" | "ready" | "busy" | "failed";

/** A question that got no answer. That is never a verdict. */
export class Unanswered extends Error {
  constructor(
    readonly why: "stopped" | "stuck" | "fault" | "not-loaded" | "not-fetched",
    detail = "",
  ) {
    super(detail);
  }

  static ofLoading(error: unknown): Unanswered {
    const why = error instanceof Missing ? "not-fetched" : "not-loaded";
    return new Unanswered(why, error instanceof Error ? error.message : String(error));
  }
}

const isWanted = (answer: unknown): answer is Wanted => "wanted" in Object(answer);

export class Engine {
  onState: (state: State) => void = () => {};
  onLoading: (share: number) => void = () => {};
  onFailure: (error: Unanswered) => void = () => {};
  onFinished: (check: string, passed: boolean) => void = () => {};
  private worker: Worker | null = null;
  private phase: Exclude<State, "busy"> = "loading";
  private ready: Promise<void> = Promise.resolve();
  /** Ends when the last question has had its turn. */
  private queue: Promise<unknown> = Promise.resolve();
  private readonly open = new Set<{ isStudents: boolean; isStopped: boolean }>();
  private pending: { resolve(answer: unknown): void; reject(error: Unanswered): void } | null =
    null;
  private isWorn = false;
  private silence = 0;

  /** `parcel` is the path of the exercise. */
  constructor(private readonly parcel: string) {}

  /** Loads Python and the judge in a new worker. */
  load(): void {
    this.worker?.terminate();
    this.worker = null;
    this.enter("loading");
    this.ready = this.start().then(
      () => this.enter("ready"),
      (cause) => {
        this.worker?.terminate();
        this.enter("failed");
        throw Unanswered.ofLoading(cause);
      },
    );
    this.ready.catch((error) => this.onFailure(error));
  }

  /** Whether the student waits for an answer. */
  get isBusy(): boolean {
    return [...this.open].some(({ isStudents }) => isStudents);
  }

  /** A question that the page asks of its own accord does not keep the student from asking one. */
  async ask<Kind extends keyof Questions>(
    kind: Kind,
    question: Questions[Kind][0],
    isStudents = true,
  ): Promise<Questions[Kind][1]> {
    const turn = { isStudents, isStopped: false };
    this.open.add(turn);
    if (this.phase === "failed") this.load();
    this.enter(this.phase);
    const answer = this.queue.then(async () => {
      if (!turn.isStopped) await this.ready;
      if (turn.isStopped) throw new Unanswered("stopped");
      return this.watched(kind, question);
    });
    this.queue = answer.catch(() => {});
    try {
      return (await answer) as Questions[Kind][1];
    } finally {
      this.open.delete(turn);
      this.enter(this.phase);
    }
  }

  stop(): void {
    for (const turn of this.open) turn.isStopped = true;
    if (this.phase === "ready") this.pending?.reject(new Unanswered("stopped"));
  }

  private enter(phase: typeof this.phase): void {
    this.phase = phase;
    this.onState(phase === "ready" && this.open.size > 0 ? "busy" : phase);
  }

  private async start(): Promise<void> {
    const [kit, parcel] = await Promise.all([
      large(["judge", "python", "library"], this.onLoading),
      content(this.parcel),
      content(`${data.kit}worker.js`),
    ]);
    const worker = await startWorker();
    worker.onmessage = ({ data }: MessageEvent<News>) => worker === this.worker && this.hear(data);
    worker.onerror = ({ message }) => this.pending?.reject(new Unanswered("fault", message));
    this.worker = worker;
    await this.send({ start: { kit, parcel, language: data.language } });
  }

  private async watched(kind: keyof Questions, question: object): Promise<unknown> {
    // Counting, unlike the clock, stands still while the laptop sleeps.
    this.silence = 0;
    const watchdog = setInterval(() => {
      if (++this.silence > PATIENCE) this.pending?.reject(new Unanswered("stuck"));
    }, 1000);
    this.isWorn = true;
    try {
      let answer = await this.send({ question: { [kind]: question } });
      while (isWanted(answer)) {
        const outcome = await this.serve(answer.wanted);
        this.isWorn = true;
        answer = await this.send({ question: { served: { ...question, outcome } } });
      }
      return answer;
    } finally {
      clearInterval(watchdog);
      if (this.isWorn) this.load();
    }
  }

  /** Makes a run that the judge wants. Stopping it leaves the judge's worker as it is. */
  private serve(launch: Launch): Promise<Outcome> {
    const run = new AbortController();
    const alive = (): void => this.hear({ kind: "alive" });
    return new Promise<Outcome>((resolve, reject) => {
      this.pending = { resolve, reject };
      runHarness(launch, run.signal, alive).then(resolve, (error) =>
        reject(error instanceof Missing ? Unanswered.ofLoading(error) : error),
      );
    }).finally(() => run.abort());
  }

  private send(order: Order): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
      this.worker?.postMessage(order);
    });
  }

  private hear(news: News): void {
    this.silence = 0;
    if (news.kind === "finished") this.onFinished(news.check, news.passed);
    else if (news.kind === "fault") this.pending?.reject(new Unanswered("fault", news.message));
    else if (news.kind === "answer") {
      this.isWorn = news.worn;
      this.pending?.resolve(news.answer);
    }
  }
}
