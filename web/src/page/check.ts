// Checks the student's code, and shows each check as it finishes.

import type { Finding, Row } from "../protocol.ts";
import { type Bench, whenStale } from "./bench.ts";
import { type Lesson, say } from "./data.ts";
import { button, type Child, fill, h, prose } from "./dom.ts";
import { drawFeedback, drawRows } from "./feedback.ts";
import { showProgress } from "./progress.ts";
import { showSteps } from "./stepper.ts";
import * as store from "./store.ts";

export async function check(bench: Bench, lesson: Lesson): Promise<void> {
  const { engine, panel } = bench;
  const source = bench.begin();
  const rows = lesson.checks.map(
    (check): Row => ({ ...check, tone: "plain", score: "", remark: "" }),
  );
  const heading = h("h3", { class: "callout" }, say("checking"));
  engine.onFinished = (id, passed) => {
    for (const row of rows.filter((row) => row.id === id)) row.tone = passed ? "good" : "bad";
    fill(panel, heading, drawRows(rows));
  };
  bench.show(heading, drawRows(rows));
  const feedback = await bench.ask("check", { source });
  engine.onFinished = () => {};
  if (!feedback) return;

  function tools({ check, example }: Finding): Child {
    if (!lesson.python || (!example?.call && !example?.dialogue.length)) return null;
    const advice = h("div", { class: "advice", role: "status" });
    const tool = (label: string, use: typeof step, kind = ""): HTMLElement => {
      // The steps or the hint would point at the lines of other code.
      const press = (): unknown => engine.isBusy || (bench.isStale ? again() : use(check, advice));
      return button(label, press, kind);
    };
    const buttons = [
      tool(say("step.open"), step, "step"),
      lesson.hints && example.call && tool(say("hint.open"), hint),
    ];
    return h("div", {}, h("div", { class: "controls" }, ...buttons), advice);
  }
  const again = (): Promise<void> => check(bench, lesson);
  const view = drawFeedback(feedback, bench, tools);
  const places = [feedback.problem?.place, ...feedback.findings.map((f) => f.example?.place)];
  function show(): void {
    bench.show(whenStale("stale"), view);
    bench.mark(
      "fault",
      places.map((place) => place?.line),
    );
  }
  /** The editor's own Stop may be a screen away. */
  function wait(place: HTMLElement, message: string): void {
    const stop = button(say("stop"), () => engine.stop(), "quiet");
    fill(place, h("p", { class: "faint" }, message, " ", stop));
    bench.reveal(place);
  }
  async function step(id: string, place: HTMLElement): Promise<void> {
    wait(place, say("running"));
    const steps = await bench.ask("step", { check: id, source }, place);
    if (!steps) return;
    fill(place);
    if (bench.isStale) return;
    showSteps(bench, steps, () => {
      show();
      panel.focus({ preventScroll: true });
    });
  }
  async function hint(id: string, place: HTMLElement): Promise<void> {
    wait(place, say("hint.looking"));
    const answer = await bench.ask("hint", { check: id, source }, place);
    if (!answer) return;
    const { text, lines, diff } = answer.hint ?? { text: say("hint.none"), lines: [], diff: null };
    const quote = (line: number): HTMLElement => {
      const code = h("code", {}, source.split("\n")[line - 1]?.trim());
      return h("p", {}, bench.link(say("line", { line }), line), ": ", code);
    };
    const callout = h("p", { class: "callout warn" }, ...prose(text));
    fill(place, callout, ...lines.map(quote), diff && h("pre", {}, diff));
    bench.reveal(place);
    if (answer.hint) bench.mark("hint", lines);
  }
  show();
  bench.announce(feedback.headline);
  if (feedback.standing === "pass") store.save(lesson.name, "passed", source);
  showProgress();
  // For a page that embeds the lesson, or a test.
  document.dispatchEvent(new CustomEvent("graded", { detail: feedback.graded }));
}
