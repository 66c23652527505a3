// The tab in which the instructor goes through the class: a list, and one student beside it.

import { say } from "../page/data.ts";
import { fill, h, prose } from "../page/dom.ts";
import type { Desk } from "./desk.ts";
import type { Class, Detail, Student } from "./protocol.ts";
import { student } from "./student.ts";

/** The field that each key leads to. */
const FIELDS: Record<string, string> = {
  c: "#comment",
  p: "#points-0",
  s: "#score",
  l: ".listing [tabindex='0']",
  "/": "#search",
};

let sought = "";

const fits = ({ name, state, badges, mistakes }: Student): boolean =>
  [name, state, ...badges, ...mistakes].join(" ").toLowerCase().includes(sought.toLowerCase());

export async function review(desk: Desk, all: Class, wanted: number): Promise<HTMLElement> {
  const at = Math.min(wanted, all.students.length - 1);
  const { answer: detail } = await desk.clerk.ask<Detail>({ student: at });
  const list = h("nav", { id: "students", "aria-label": say("class") });
  const commented = new Set(
    all.decisions.filter(({ what }) => what === "comment").map((row) => row.student),
  );
  const link = (own: Student, place: number): HTMLElement => {
    const score = own.score === null || own.status === "missing" ? own.state : String(own.score);
    const tone = own.score === null ? "warn" : own.score >= all.most ? "good" : "bad";
    const current = { "aria-current": String(place === at), tabindex: place === at ? "0" : "-1" };
    const name = h("bdi", {}, own.name, commented.has(place) && " ✎");
    return h(
      "a",
      { href: `#review/${place}`, ...current },
      name,
      h("span", { class: tone }, score),
    );
  };
  const showList = (): void => {
    const links = all.students.flatMap((own, place) => (fits(own) ? [link(own, place)] : []));
    fill(list, ...links, links.length === 0 && h("p", { class: "faint" }, say("review.nobody")));
  };
  const label = say("review.search");
  const search = h("input", {
    id: "search",
    type: "search",
    value: sought,
    placeholder: label,
    "aria-label": label,
  });
  search.oninput = () => {
    sought = search.value;
    showList();
  };
  search.onkeydown = ({ key }) => {
    if (key !== "Enter") return;
    search.blur();
    list.querySelector("a")?.click();
  };
  showList();
  const keys = h("p", { class: "faint keys" }, ...prose(say("review.keys")));
  return h(
    "div",
    { class: "review" },
    h("aside", {}, search, list, keys),
    student(desk, all, at, detail),
  );
}

/** `at` is the student who is shown. */
export function pressed(event: KeyboardEvent, all: Class, at: number): void {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target instanceof HTMLElement && target.matches("input, textarea, select")) {
    if (key === "Escape") target.blur();
    return;
  }
  const shown = all.students.flatMap((own, place) => (fits(own) ? [place] : []));
  const next = { j: shown.find((place) => place > at), k: shown.findLast((place) => place < at) }[
    key
  ];
  const field = FIELDS[key] && document.querySelector<HTMLElement>(FIELDS[key]);
  if (next !== undefined) location.replace(`#review/${next}`);
  else if (field) field.focus();
  else return;
  event.preventDefault();
}
