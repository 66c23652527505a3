// A student's file, with the comments on its lines.

import { pythonLanguage } from "@codemirror/lang-python";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { say } from "../page/data.ts";
import { button, h } from "../page/dom.ts";
import { decided, form } from "./controls.ts";
import type { Desk } from "./desk.ts";
import type { Decision, Part } from "./protocol.ts";

/** The student whom a part of the page is about. */
export interface Subject {
  desk: Desk;
  at: number;
  /** What the names of their drafts start with. */
  prefix: string;
  rows: Decision[];
}

/** The comments that it shows are added to `shown`. One on other code than this has no line here. */
export function listing(subject: Subject, part: Part, shown: Set<Decision>): HTMLElement {
  const lines = coloured(part).map((code, index) => {
    const line = index + 1;
    const what = ["comment", part.file, part.cell, line].filter((word) => word !== null).join(":");
    const isHere = (row: Decision): boolean =>
      row.place?.file === part.file &&
      row.place.cell === part.cell &&
      row.place.line === line &&
      !row.isStale &&
      !shown.has(row);
    const comments = subject.rows.filter(isHere);
    for (const row of comments) shown.add(row);
    const id = `line ${what}`;
    const number = h(
      "button",
      {
        id,
        type: "button",
        tabindex: index ? "-1" : "0",
        "aria-label": say("review.on-line", { line }),
      },
      String(line),
    );
    const element = h(
      "div",
      {},
      h("div", { class: "line" }, number, code),
      ...comments.map((row) => decided(subject.desk, row)),
    );
    const open = (): HTMLElement =>
      element.querySelector("form") ?? element.appendChild(commentForm(subject, what, number));
    number.onclick = () => open().querySelector("textarea")?.focus();
    if (subject.desk.clerk.drafts.has(subject.prefix + what)) open();
    return element;
  });
  const element = h("section", { class: "listing" }, h("h2", {}, part.heading), ...lines);
  element.onkeydown = (event) => {
    const numbers = [...element.querySelectorAll<HTMLElement>(".line button")];
    const [from, step] = [
      numbers.indexOf(event.target as HTMLElement),
      { ArrowDown: 1, ArrowUp: -1 }[event.key],
    ];
    if (from < 0 || !step) return;
    event.preventDefault();
    numbers[from + step]?.focus();
  };
  return element;
}

/** Marks a line that the feedback names, and returns what brings it into view. */
export function pointAt(listing: HTMLElement | undefined, line: number): () => void {
  const element = listing?.querySelectorAll(".line")[line - 1];
  element?.classList.add("marked");
  return () => element?.querySelector("button")?.focus();
}

function commentForm(
  { desk, at, prefix }: Subject,
  what: string,
  number: HTMLElement,
): HTMLElement {
  const attributes = {
    id: `text ${what}`,
    rows: "2",
    required: "",
    placeholder: say("review.comment-help"),
    "aria-label": number.ariaLabel ?? "",
  };
  const text = desk.field("textarea", prefix + what, attributes);
  const send = (): unknown => {
    number.focus();
    return desk.change(
      { decide: { add: [{ student: at, what, comment: text.value }] } },
      [],
      [text.name],
    );
  };
  const discard = (): void => {
    desk.clerk.draft(text.name, "");
    element.remove();
    number.focus();
  };
  const buttons = h(
    "div",
    { class: "buttons" },
    h("button", {}, say("review.add")),
    button(say("review.cancel"), discard, "quiet"),
  );
  const element = form("comment", send, text, buttons);
  return element;
}

function coloured({ file, text }: Part): HTMLElement[] {
  if (!/\.(py|ipynb)$/i.test(file)) return text.split("\n").map((line) => h("code", {}, line));
  const lines = [h("code")];
  const add = (piece: string, kind: string): void =>
    lines.at(-1)?.append(kind ? h("span", { class: kind }, piece) : piece);
  highlightCode(text, pythonLanguage.parser.parse(text), classHighlighter, add, () =>
    lines.push(h("code")),
  );
  return lines;
}
