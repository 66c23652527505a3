// The desk: its classes, its tabs, and which of them the address asks for.

import { say } from "../page/data.ts";
import { byId, fill, h } from "../page/dom.ts";
import { keepOffline, setUpTheme } from "../page/site.ts";
import { Clerk, warnUnsaved } from "./clerk.ts";
import { select } from "./controls.ts";
import { complain, Desk, NOTICE } from "./desk.ts";
import { doubts } from "./doubts.ts";
import { results } from "./results.ts";
import { pressed, review } from "./review.ts";
import { setup } from "./setup.ts";
import { type Kept, Storage } from "./storage.ts";

/** Each tab of the browser has its own class, and its own assignment of that. */
const OPEN = "grader:desk:open";

let drawn = 0;

function route(desk: Desk): [tab: string, student: number] {
  const [tab = "", student] = location.hash.slice(1).split("/");
  return [desk.view.class && tab ? tab : "setup", Number(student) || 0];
}

function open(id: string, assignment: number): void {
  sessionStorage.setItem(OPEN, `${id} ${assignment}`);
  history.replaceState(null, "", "#setup");
  location.reload();
}

async function draw(desk: Desk): Promise<void> {
  const [turn, [tab, at], all] = [++drawn, route(desk), desk.view.class];
  const link = (name: string): HTMLElement => {
    const count =
      name === "doubts" && all?.doubts.length
        ? h("span", { class: "badge warn" }, String(all.doubts.length))
        : null;
    return h(
      "a",
      { href: `#${name}`, "aria-current": String(name === tab) },
      say(`tab.${name}`),
      count,
    );
  };
  fill(byId("tabs"), ...(all ? ["setup", "doubts", "review", "results"] : []).map(link));
  desk.showProgress();
  const tabs = all && {
    doubts: () => doubts(desk, all),
    review: () => review(desk, all, at),
    results: () => results(desk, all),
  };
  const content = await (tabs?.[tab as keyof typeof tabs]?.() ?? setup(desk));
  if (turn === drawn) replace(content);
}

/** The keyboard, the list's scroll and what was typed meanwhile stay as they are. */
function replace(content: HTMLElement): void {
  const old = document.activeElement;
  const [scroll, student] = [
    document.getElementById("students")?.scrollTop ?? 0,
    document.getElementById("student")?.dataset.name,
  ];
  const isTyping = old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement;
  // A field that is taken away while it has the keyboard would be sent half typed.
  if (isTyping) old.onblur = null;
  fill(byId("desk"), content);
  document.getElementById("students")?.scrollTo(0, scroll);
  document.querySelector("#students [aria-current='true']")?.scrollIntoView({ block: "nearest" });
  const isSame = student === document.getElementById("student")?.dataset.name;
  const now = isSame && old?.id ? document.getElementById(old.id) : null;
  now?.focus({ preventScroll: true });
  if (!isSame) scrollTo(0, 0);
  if (
    isTyping &&
    old.selectionStart !== null &&
    (now instanceof HTMLInputElement || now instanceof HTMLTextAreaElement)
  ) {
    now.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

function showClasses(desk: Desk, id: string, kept: Kept[]): void {
  const others = kept
    .filter((other) => other.id !== id)
    .map((other): [string, string] => [other.id, other.title || other.id]);
  const own: [string, string] = [id, desk.view.title || desk.view.download || say("class")];
  const classes = [own, ...others, ["", say("new-class")] as [string, string]];
  const weeks = desk.view.assignments.map((title, at): [string, string] => [String(at), title]);
  fill(
    byId("classes"),
    select(
      "class",
      say("class"),
      classes.map(([id, title]) => [id, title.replaceAll("`", "")]),
      id,
      (other) => open(other || new Date().toISOString(), 0),
    ),
    weeks.length > 1 &&
      select("assignment", say("assignment"), weeks, String(desk.assignment), (at) =>
        open(id, Number(at)),
      ),
  );
}

async function start(): Promise<void> {
  const storage = await Storage.open().catch(warnUnsaved);
  byId("forget").onclick = async () => {
    if (!confirm(say("forget-sure"))) return;
    await storage?.removeAll();
    open(new Date().toISOString(), 0);
  };
  const kept = (await storage?.classes()) ?? [];
  const [id = kept.at(-1)?.id ?? new Date().toISOString(), assignment] =
    sessionStorage.getItem(OPEN)?.split(" ") ?? [];
  sessionStorage.setItem(OPEN, `${id} ${assignment ?? 0}`);
  const clerk = new Clerk(storage ?? null, id);
  await clerk.start();
  const desk = new Desk(clerk, Number(assignment ?? 0));
  desk.onView = () => {
    showClasses(desk, id, kept);
    draw(desk).catch(complain);
  };
  desk.onGraded = () => {
    if (route(desk)[0] === "setup")
      location.hash = desk.view.class?.doubts.length ? "doubts" : "review";
  };
  if (!(await desk.change(null))) return;
  addEventListener("hashchange", desk.onView);
  addEventListener("keydown", (event) => {
    const [tab, at] = route(desk);
    if (tab === "review" && desk.view.class) pressed(event, desk.view.class, at);
  });
  addEventListener("focus", async () => (await clerk.isOutdated()) && location.reload());
  // A file that is dropped beside its place would replace the page.
  for (const kind of ["dragover", "drop"])
    addEventListener(kind, (event) => event.preventDefault());
  const notice = sessionStorage.getItem(NOTICE);
  sessionStorage.removeItem(NOTICE);
  if (notice) complain(notice);
}

setUpTheme();
keepOffline();
start().catch(complain);
