// One class, as the clerk's worker has it. Whatever the clerk changes is kept before it is shown.

import { data, say } from "../page/data.ts";
import { byId } from "../page/dom.ts";
import { content, large, startWorker } from "../page/kit.ts";
import { Line } from "./line.ts";
import type { Answered, Bytes, Change, ClerkOrder, View } from "./protocol.ts";
import { type Kept, Outdated, type Storage } from "./storage.ts";

export class Clerk {
  /** What has been typed and not sent, by the name of its field. */
  drafts = new Map<string, string>();
  private readonly line = new Line<ClerkOrder>();
  private queue: Promise<unknown> = Promise.resolve();
  private readonly kept: Kept;

  constructor(
    private storage: Storage | null,
    id: string,
  ) {
    this.kept = { id, title: "", revision: 0 };
  }

  async start(): Promise<void> {
    const [{ judge }, files, worker, own] = await Promise.all([
      large(["judge"]),
      content("exercises.js"),
      startWorker("desk-worker.js"),
      this.storage?.read(this.kept.id),
    ]);
    worker.postMessage("clerk", [this.line.far]);
    await this.line.ask({
      judge,
      question: { start: { language: data.language, files } },
      files: [],
    });
    this.kept.revision = own?.revision ?? 0;
    this.drafts = new Map(own?.drafts);
    await this.put(own?.files ?? []);
  }

  /** Whether another tab has changed the class. */
  isOutdated(): Promise<boolean> {
    return this.inTurn(async () => {
      const now = (await this.storage?.classes())?.find(({ id }) => id === this.kept.id);
      return now !== undefined && now.revision !== this.kept.revision;
    });
  }

  /** Makes a change. The drafts that it was made of go in the same step. */
  show(
    assignment: number,
    change: Change | null,
    dropped: [string, Bytes][],
    sent: string[],
  ): Promise<View> {
    return this.inTurn(async () => {
      await this.put(dropped.map(([path, bytes]) => [`/dropped/${path}`, bytes]));
      const question = { show: { assignment, now: Math.floor(Date.now() / 1000), change } };
      const { answer, changed } = await this.line.ask<Answered<View>>({ question, files: [] });
      this.kept.title = answer.title || (answer.download ?? "");
      await this.keep(changed, change !== null, sent);
      for (const name of sent) this.drafts.delete(name);
      return answer;
    });
  }

  ask<Answer>(question: object): Promise<Answered<Answer>> {
    return this.inTurn(async () => {
      const answered = await this.line.ask<Answered<Answer>>({ question, files: [] });
      await this.keep(answered.changed, false, []);
      return answered;
    });
  }

  draft(name: string, text: string): void {
    text ? this.drafts.set(name, text) : this.drafts.delete(name);
    this.storage?.draft(this.kept.id, name, text).catch(warnUnsaved);
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(step);
    this.queue = result.catch(() => {});
    return result;
  }

  private async put(files: [string, Bytes][]): Promise<void> {
    const put = files.map(([path, bytes]) => [path, bytes.length]);
    await this.line.ask({ question: { put }, files: files.map(([, bytes]) => bytes) });
  }

  /** A result follows from the files, so only a change of the instructor's outdates other tabs. */
  private async keep(
    changed: Answered["changed"],
    isChange: boolean,
    sent: string[],
  ): Promise<void> {
    if (changed.length + sent.length === 0) return;
    const known = this.kept.revision;
    const revision = known + Number(isChange);
    try {
      await this.storage?.write({ ...this.kept, revision }, known, changed, sent);
      this.kept.revision = revision;
    } catch (error) {
      if (error instanceof Outdated) throw error;
      // Later changes would not fit what is kept, which is whole as it is.
      this.storage = null;
      warnUnsaved(error);
    }
  }
}

export function warnUnsaved(error: unknown): void {
  byId("storage").hidden = false;
  byId("storage").textContent = say("unsaved", { error: String(error) });
  self.onbeforeunload = (event) => event.preventDefault();
}
