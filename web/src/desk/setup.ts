// The first tab: the download, its sheet, the exercise and the parts that are marked by hand.

import { say } from "../page/data.ts";
import { button, type Child, h, prose } from "../page/dom.ts";
import { form, select, warning } from "./controls.ts";
import { complain, type Desk } from "./desk.ts";
import { acceptDrops, chooser, type Take } from "./dropping.ts";

export function setup(desk: Desk): HTMLElement {
  const warnings = [...(desk.view.class?.warnings ?? []), ...desk.warnings];
  return h(
    "div",
    { class: "narrow" },
    h("h1", {}, ...prose(desk.view.title || say("setup.heading"))),
    h("p", { class: "faint" }, say("setup.intro")),
    ...warnings.map(warning),
    h("div", { class: "columns" }, work(desk), desk.view.isOwn && exercise(desk)),
    desk.view.class && parts(desk),
    ...given(desk),
  );
}

function zone(
  name: string,
  take: Take,
  labels: [string, string],
  ...children: Child[]
): HTMLElement {
  const element = h(
    "section",
    { class: "card zone", id: `${name}-zone` },
    h("h2", {}, say(`setup.${name}`)),
    h("p", { class: "faint" }, ...prose(say(`setup.${name}-help`))),
    ...children,
    h(
      "p",
      { class: "buttons" },
      ...chooser(`${name}-files`, labels[0], "multiple", take),
      ...chooser(`${name}-folder`, labels[1], "webkitdirectory", take),
    ),
  );
  acceptDrops(element, take);
  return element;
}

function work(desk: Desk): HTMLElement {
  const { download, sheet, columns, column } = desk.view;
  const fact = (name: string, value: string | null): Child[] => [
    h("dt", {}, say(`setup.${name}`)),
    h("dd", { class: value ? "good" : "faint" }, value ?? say(`setup.no-${name}`)),
  ];
  const headings = [...new Set([...columns, column ?? ""])].filter(Boolean);
  const options = headings.map((heading): [string, string] => [heading, heading]);
  const choice = select(
    "column",
    say("setup.column"),
    [...options, ["", say("setup.new-column")]],
    column ?? "",
    (heading) => desk.change({ column: heading || null }),
  );
  const target = options.length > 0 ? [h("dt", {}, say("setup.column")), h("dd", {}, choice)] : [];
  const take: Take = (files) => files.length > 0 && desk.change({ work: null }, files);
  const facts = h("dl", {}, ...fact("download", download), ...fact("sheet", sheet), ...target);
  return zone("work", take, [say("setup.files"), say("setup.folder")], facts);
}

function exercise(desk: Desk): HTMLElement {
  const { held, exercises } = desk.view;
  const options = held.map(([name, title]): [string, string] => [
    name,
    `${name} · ${title.replaceAll("`", "")}`,
  ]);
  const choice = select(
    "exercise",
    say("setup.exercise"),
    [["", say("setup.choose")], ...options],
    "",
    (name) => name && desk.change({ exercise: name }),
  );
  const take: Take = (files) => files.length > 0 && desk.change({ exercise: null }, files);
  const chosen =
    exercises.length > 0 && h("p", { class: "good", id: "chosen" }, exercises.join(", "));
  return zone(
    "exercise",
    take,
    [say("setup.zip"), say("setup.folder")],
    chosen,
    held.length > 0 && choice,
  );
}

function parts(desk: Desk): HTMLElement {
  const field = (name: string, more: Record<string, string>): HTMLInputElement => {
    const label = say(`setup.${name}`);
    return desk.field("input", name, {
      id: name,
      required: "",
      placeholder: label,
      "aria-label": label,
      ...more,
    });
  };
  const [name, most] = [
    field("part-name", {}),
    field("part-most", { type: "number", min: "0.01", step: "0.01" }),
  ];
  const add = (): unknown =>
    desk.change(
      { part: { name: name.value, most: most.valueAsNumber } },
      [],
      [name.name, most.name],
    );
  const isSure = (name: string): boolean =>
    !desk.view.class?.decisions.some(({ what }) => what === name) ||
    confirm(say("setup.part-sure", { name }));
  const listed = desk.view.parts.map(([name, most]) => {
    const remove = button(
      say("remove"),
      () => void (isSure(name) && desk.change({ part: { name, most: null } })),
      "quiet",
    );
    return h("div", { class: "decided" }, h("p", {}, say("setup.part", { name, most })), remove);
  });
  return h(
    "section",
    { class: "card" },
    h("h2", {}, say("setup.parts")),
    h("p", { class: "faint" }, say("setup.parts-help")),
    ...listed,
    form("buttons", add, name, most, h("button", {}, say("setup.add"))),
  );
}

/** Results that have no download yet can be read, as their class report. */
function given(desk: Desk): Child[] {
  if (desk.view.given.length === 0) return [];
  const frame = h("iframe", { class: "report", sandbox: "", title: say("results.report") });
  desk.clerk
    .ask({ save: "given" })
    .then(({ saved }) => frame.setAttribute("srcdoc", new TextDecoder().decode(saved)), complain);
  return [warning([...desk.view.given, say("setup.given-help")].join(" ")), frame];
}
