// The last tab: the files to take away.

import { say } from "../page/data.ts";
import { button, fill, h, prose } from "../page/dom.ts";
import { warning } from "./controls.ts";
import { complain, type Desk } from "./desk.ts";
import type { Class, Output } from "./protocol.ts";

const OUTPUTS: Output[] = [
  "sheet",
  "feedback",
  "texts",
  "gradebook",
  "report",
  "course",
  "results",
];

export function results(desk: Desk, all: Class): HTMLElement {
  const count = all.students.filter(
    ({ score, status }) => score === null && status !== "excused",
  ).length;
  const hasGroups = all.students.some(({ group }) => group.length > 1);
  const offered = OUTPUTS.filter(
    (output) => (output !== "sheet" || desk.view.sheet) && (output !== "texts" || hasGroups),
  );
  return h(
    "div",
    { class: "narrow" },
    h("h1", {}, say("tab.results")),
    count > 0 && warning(say("results.open", { count })),
    ...unsent(desk),
    h("div", { class: "columns" }, ...offered.map((output) => card(desk, output))),
  );
}

/** What was typed for a student and never added is in none of the files. */
function unsent(desk: Desk): HTMLElement[] {
  const own = [...desk.clerk.drafts].filter(([name]) => name.startsWith(`${desk.assignment}\n`));
  const listed = own.map(([name, text]) => {
    const discard = (): void => {
      desk.clerk.draft(name, "");
      desk.onView();
    };
    const line = h("p", {}, h("b", {}, name.split("\n")[1]), `: ${text}`);
    return h("div", { class: "decided" }, line, button(say("review.cancel"), discard, "quiet"));
  });
  return listed.length > 0 ? [warning(say("results.unsent")), ...listed] : [];
}

function card(desk: Desk, output: Output): HTMLElement {
  const notes = h("div", { role: "status" });
  const save = async (): Promise<void> => {
    const { answer, saved } = await desk.clerk.ask<{ name: string; notes: string[] }>({
      save: output,
    });
    const address = URL.createObjectURL(new Blob([saved]));
    h("a", { href: address, download: answer.name }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
    fill(notes, ...answer.notes.map((note) => h("p", { class: "callout" }, ...prose(note))));
  };
  const download = button(
    `↓ ${say(`results.${output}`)}`,
    () => void save().catch(complain),
    output === "sheet" ? "primary" : "",
  );
  download.id = `save-${output}`;
  return h(
    "section",
    { class: "card" },
    download,
    h("p", { class: "faint" }, ...prose(say(`results.${output}-help`))),
    notes,
  );
}
