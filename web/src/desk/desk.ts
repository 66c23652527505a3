// What the tabs of the desk share: the class as it stands, and the ways to change it.

import { say } from "../page/data.ts";
import { button, byId, fill, h, prose } from "../page/dom.ts";
import type { Clerk } from "./clerk.ts";
import { Grading } from "./grading.ts";
import { Unanswered } from "./line.ts";
import type { Bytes, Change, View } from "./protocol.ts";
import { Outdated } from "./storage.ts";

/** Left for the page that is loaded next. */
export const NOTICE = "grader:desk:notice";

export class Desk {
  view!: View;
  grading: Grading | null = null;
  /** The exercise's own warnings, from the last time that it was graded. */
  warnings: string[] = [];
  onView: () => void = () => {};
  onGraded: () => void = () => {};

  constructor(
    readonly clerk: Clerk,
    public assignment: number,
  ) {}

  /** Makes a change, if there is one, and shows the class. `sent` are the drafts that went into it. */
  async change(
    change: Change | null,
    dropped: [string, Bytes][] = [],
    sent: string[] = [],
  ): Promise<boolean> {
    const isDecision =
      change !== null && ("decide" in change || "wording" in change || "retry" in change);
    const wasUnderWay = this.grading !== null || this.view?.class?.jobs.length === 0;
    // Anything but a row of the overrides may change the exercise that the cells have open.
    if (change && !("decide" in change)) this.grading?.stop();
    byId("desk").ariaBusy = "true";
    try {
      this.view = await this.clerk.show(this.assignment, change, dropped, sent);
      if (change) byId("trouble").hidden = true;
      if (isDecision && wasUnderWay && !this.grading) void this.grade();
      this.onView();
      return true;
    } catch (error) {
      if (this.view) this.onView();
      complain(error);
      return false;
    } finally {
      byId("desk").ariaBusy = "false";
    }
  }

  async grade(): Promise<void> {
    // A browser may otherwise clear its storage when the disk is short of room.
    void navigator.storage?.persist?.();
    const jobs = [...(this.view.class?.jobs ?? [])];
    if (jobs.length === 0) return;
    const grading = new Grading(this.clerk, jobs, () => this.showProgress());
    this.grading = grading;
    this.showProgress();
    await grading.run().catch((error) => {
      complain(
        error instanceof Unanswered
          ? new Error(say("grading.failed", { error: error.message }))
          : error,
      );
    });
    this.grading = null;
    this.warnings = [...grading.warnings];
    await this.change(null);
    // A decision may have added work meanwhile.
    if (grading.done < grading.count) return;
    await this.grade();
    this.onGraded();
  }

  showProgress(): void {
    const { grading } = this;
    const [strip, count] = [byId("progress"), this.view.class?.jobs.length ?? 0];
    strip.hidden = !grading && count === 0;
    if (!grading) {
      const start = button(say("grading.start"), () => void this.grade(), "primary");
      start.id = "grade";
      fill(strip, h("span", {}, say("grading.waiting", { count })), start);
      return;
    }
    if (!strip.querySelector("progress")) {
      const stop = button(say("grading.stop"), () => this.grading?.stop());
      stop.id = "stop";
      fill(strip, h("span"), h("progress"), stop);
    }
    const { done, count: max } = grading;
    strip.querySelector("span")?.replaceChildren(say("grading.busy", { done, count: max }));
    Object.assign(strip.querySelector("progress") ?? {}, { max, value: done });
  }

  /** A field whose text outlasts the page until it is sent. */
  field<Tag extends "input" | "textarea">(
    tag: Tag,
    name: string,
    attributes: Record<string, string>,
  ): HTMLElementTagNameMap[Tag] {
    const field = h(tag, { ...attributes, name });
    field.value = this.clerk.drafts.get(name) ?? attributes.value ?? "";
    field.oninput = () => this.clerk.draft(name, field.value);
    return field;
  }
}

export function complain(error: unknown): void {
  if (error instanceof Outdated) {
    sessionStorage.setItem(NOTICE, say("elsewhere"));
    location.reload();
    return;
  }
  const trouble = byId("trouble");
  const close = button(say("close"), () => trouble.toggleAttribute("hidden"), "quiet");
  fill(
    trouble,
    h("p", {}, ...prose(error instanceof Error ? error.message : String(error))),
    close,
  );
  trouble.hidden = false;
}
