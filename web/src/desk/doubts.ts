// The tab of what waits for the instructor, and of what they have settled.

import { say } from "../page/data.ts";
import { button, type Child, h, prose } from "../page/dom.ts";
import { decided, select } from "./controls.ts";
import type { Desk } from "./desk.ts";
import type { Class, Doubt } from "./protocol.ts";

const KINDS = ["whose", "drafts", "file", "wording", "ungraded", "changed", "late"];
/** The rows that settle a doubt. */
const SETTLING = ["alias", "ignore", "file", "accept-draft", "no-penalty"];

export function doubts(desk: Desk, all: Class): HTMLElement {
  const group = (kind: string): Child[] => {
    const own = all.doubts.filter((doubt) => doubt.kind === kind);
    return own.length > 0
      ? [
          h("h2", {}, say(`doubts.${kind}`)),
          kind === "ungraded" && h("p", { class: "faint" }, ...prose(say("doubts.ungraded-help"))),
          ...own.map((doubt) => card(desk, all, doubt)),
        ]
      : [];
  };
  const next = h("a", { href: "#review" }, say("doubts.next"));
  const none =
    all.doubts.length === 0 && h("p", { class: "callout good" }, say("doubts.none"), " ", next);
  return h(
    "div",
    { class: "narrow" },
    h("h1", {}, say("tab.doubts")),
    none,
    ...KINDS.flatMap(group),
    ...settled(desk, all),
  );
}

function card(desk: Desk, all: Class, doubt: Doubt): HTMLElement {
  const once = (change: Parameters<Desk["change"]>[0]): void => {
    element.inert = true;
    void desk.change(change);
  };
  const choices = doubt.choices.map(({ label, code, change }) => {
    const choose = button("", () => once(change));
    choose.append(h("span", {}, ...prose(label)));
    return code === null
      ? choose
      : h("div", { class: "option" }, h("pre", { tabindex: "0" }, code), choose);
  });
  const names = doubt.students.map((at) =>
    h("a", { href: `#review/${at}` }, all.students[at]?.name),
  );
  const everyone = all.students.map(({ name }, at): [string, string] => [String(at), name]);
  const { stray } = doubt;
  const other =
    stray !== null &&
    select(
      `give-${all.doubts.indexOf(doubt)}`,
      say("doubts.other"),
      [["", say("doubts.other")], ...everyone],
      "",
      (at) => once({ decide: { add: [{ student: Number(at), what: "alias", value: stray }] } }),
    );
  const element = h(
    "article",
    { class: "card doubt", "data-kind": doubt.kind },
    h("h3", {}, ...prose(doubt.question)),
    doubt.evidence && h("pre", { tabindex: "0" }, doubt.evidence),
    names.length > 0 && h("p", { class: "names" }, ...names),
    h("div", { class: "buttons" }, ...choices, other),
  );
  return element;
}

function settled(desk: Desk, all: Class): Child[] {
  const rows = all.decisions.filter((row) => row.student === null || SETTLING.includes(row.what));
  const wordings = all.wordings.map((own) => {
    const undo = button(
      say("undo"),
      () => void desk.change({ wording: { ...own, isRight: null } }),
      "quiet",
    );
    const text = say(own.isRight ? "doubts.right" : "doubts.wrong", { wording: own.wording });
    return h("div", { class: "decided" }, h("p", {}, ...prose(text)), undo);
  });
  const listed = [...rows.map((row) => decided(desk, row, `${row.name}: `)), ...wordings];
  return listed.length > 0 ? [h("h2", {}, say("doubts.settled")), ...listed] : [];
}
