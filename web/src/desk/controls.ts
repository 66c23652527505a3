// Small parts that several tabs use.

import { say } from "../page/data.ts";
import { button, type Child, h, prose } from "../page/dom.ts";
import type { Desk } from "./desk.ts";
import type { Decision } from "./protocol.ts";

export function select(
  id: string,
  label: string,
  options: [value: string, text: string][],
  chosen: string,
  choose: (value: string) => unknown,
): HTMLSelectElement {
  const field = h(
    "select",
    { id, "aria-label": label },
    ...options.map(([value, text]) => h("option", { value }, text)),
  );
  field.value = chosen;
  field.onchange = () => choose(field.value);
  return field;
}

/** Enter sends it, and in a text of several lines Ctrl+Enter does. */
export function form(kind: string, send: () => unknown, ...children: Child[]): HTMLFormElement {
  const element = h("form", { class: kind }, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    // A second press would send the same text again before the form is drawn anew.
    element.onsubmit = (again) => again.preventDefault();
    send();
  };
  element.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) element.requestSubmit();
  };
  return element;
}

export const warning = (text: string): HTMLElement =>
  h("p", { class: "callout warn" }, ...prose(text));

/** A row of the overrides, with a way to take it back. */
export function decided(desk: Desk, row: Decision, ...lead: Child[]): HTMLElement {
  const remove = button(
    say("remove"),
    () => void desk.change({ decide: { remove: [row.id] } }),
    "quiet",
  );
  const subject = row.what === "comment" ? null : h("code", {}, `${row.what} ${row.value}`.trim());
  const stale = row.isStale && h("span", { class: "badge warn" }, say("review.stale"));
  return h(
    "div",
    { class: "decided" },
    h("p", {}, ...lead, subject, " ", row.comment, " ", stale),
    remove,
  );
}
