// One student under review: their feedback beside their code, and what the instructor adds.

import { say } from "../page/data.ts";
import { type Child, h, prose } from "../page/dom.ts";
import { decided, form, select } from "./controls.ts";
import type { Desk } from "./desk.ts";
import { listing, pointAt, type Subject } from "./listing.ts";
import type { Class, Decision, Detail, Row } from "./protocol.ts";

/** Among those who get a comment. No mistake has a line break in its name. */
const GROUP = "\n";

const style = new CSSStyleSheet();
style.replaceSync(REPORT_STYLE);

export function student(desk: Desk, all: Class, at: number, { steps, work }: Detail): HTMLElement {
  const own = all.students[at];
  if (!own) return h("article");
  const rows = all.decisions.filter((row) => row.student === at);
  const subject = { desk, at, rows, prefix: `${desk.assignment}\n${own.name}\n` };
  const inCode = new Set<Decision>();
  const listings = work.map(({ code }) => code.map((part) => listing(subject, part, inCode)));
  const findings = work.flatMap(({ title, feedback }, index) => [
    work.length > 1 && h("h2", {}, ...prose(title)),
    report(feedback, listings[index] ?? []),
  ]);
  const elsewhere = rows.filter(
    (row) => !inCode.has(row) && !desk.view.parts.some(([name]) => name === row.what),
  );
  const place = ({ place }: Decision): Child =>
    place && h("code", {}, `${place.file}:${place.line}`);
  const score = own.score === null ? own.state : `${own.score} / ${all.most}`;
  return h(
    "article",
    { id: "student", "data-name": own.name },
    h(
      "header",
      {},
      h("h1", {}, h("bdi", {}, own.name)),
      ...own.badges.map((badge) => h("span", { class: "badge warn" }, badge)),
      h("b", { id: "total" }, score),
    ),
    h(
      "div",
      { class: "side" },
      h(
        "section",
        { class: "card" },
        h(
          "dl",
          { class: "steps-of" },
          ...steps.flatMap(([points, text]) => [h("dt", {}, points), h("dd", {}, ...prose(text))]),
        ),
        ...elsewhere.map((row) => decided(desk, row, place(row))),
        ...desk.view.parts.map((part, index) => points(subject, part, index)),
        comment(subject, all, own.mistakes),
        newScore(subject),
      ),
      ...findings,
    ),
    h("div", { class: "side" }, ...listings.flat()),
  );
}

/** The class report's own markup, which the judge has escaped, in the class report's own style. */
function report(feedback: string, listings: HTMLElement[]): HTMLElement {
  const host = h("div", { class: "findings" });
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [style];
  root.innerHTML = feedback;
  for (const pointer of root.querySelectorAll<HTMLElement>("[data-line]")) {
    pointer.onclick = pointAt(listings[Number(pointer.dataset.part)], Number(pointer.dataset.line));
  }
  return host;
}

function points(
  { desk, at, prefix, rows }: Subject,
  [name, most]: [string, number],
  index: number,
): HTMLElement {
  const old = rows.find((row) => row.what === name);
  const attributes = {
    id: `points-${index}`,
    inputmode: "decimal",
    size: "4",
    value: old?.value ?? "",
  };
  const field = desk.field("input", `${prefix}part ${name}`, attributes);
  let sent = old?.value ?? "";
  const send = (): void => {
    if (field.value === sent) return;
    sent = field.value;
    const add = [{ student: at, what: name, value: sent, comment: old?.comment ?? "" }];
    const decide = sent.trim() ? { add } : { remove: old ? [old.id] : [] };
    void desk.change({ decide }, [], [field.name]);
  };
  field.onblur = send;
  field.onkeydown = ({ key }) => void (key === "Enter" && send());
  const unsent = field.value !== sent && h("span", { class: "badge warn" }, say("review.unsent"));
  const stale = old?.isStale && h("span", { class: "badge warn" }, say("review.stale"));
  return h(
    "label",
    { class: "points" },
    say("review.points", { name, most }),
    stale,
    unsent,
    field,
  );
}

function comment({ desk, at, prefix }: Subject, all: Class, mistakes: string[]): HTMLElement {
  const attributes = {
    id: "comment",
    rows: "2",
    required: "",
    placeholder: say("review.comment-help"),
    "aria-label": say("review.comment"),
  };
  const text = desk.field("textarea", `${prefix}comment`, attributes);
  const sharing = (mistake: string): number[] =>
    all.students.flatMap((own, place) => (own.mistakes.includes(mistake) ? [place] : []));
  const groups = mistakes.filter((mistake) => sharing(mistake).length > 1);
  const options = groups.map((mistake): [string, string] => [
    mistake,
    say("review.to-all", { count: sharing(mistake).length, mistake: mistake.replaceAll("`", "") }),
  ]);
  const group = all.students[at]?.group ?? [];
  const ours: [string, string][] = group.length > 1 ? [[GROUP, say("review.to-group")]] : [];
  const everyone: [string, string][] = [...ours, ["", say("review.to-one")], ...options];
  const to = select("to", say("review.to"), everyone, everyone[0]?.[0] ?? "", () => {});
  const send = (): unknown => {
    const add = (to.value === GROUP ? group : to.value ? sharing(to.value) : [at]).map(
      (student): Row => ({ student, what: "comment", comment: text.value }),
    );
    return desk.change({ decide: { add } }, [], [text.name]);
  };
  return form(
    "comment",
    send,
    text,
    h("div", { class: "buttons" }, everyone.length > 1 && to, h("button", {}, say("review.add"))),
  );
}

function newScore({ desk, at, prefix }: Subject): HTMLElement {
  const field = (id: string, more: Record<string, string>): HTMLInputElement => {
    const label = say(`review.${id}`);
    return desk.field("input", prefix + id, {
      id,
      required: "",
      placeholder: label,
      "aria-label": label,
      ...more,
    });
  };
  const [score, reason] = [
    field("score", { inputmode: "decimal", size: "5" }),
    field("reason", {}),
  ];
  const send = (): unknown => {
    const add = [{ student: at, what: "score", value: score.value, comment: reason.value }];
    return desk.change({ decide: { add } }, [], [score.name, reason.name]);
  };
  return form("buttons", send, score, reason, h("button", {}, say("review.change")));
}
