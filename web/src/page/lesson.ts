// Brings an exercise's page to life.

import { Bench } from "./bench.ts";
import { Carrier } from "./carry.ts";
import { check } from "./check.ts";
import { data, type Lesson, say } from "./data.ts";
import { byId } from "./dom.ts";
import { duel } from "./duel.ts";
import { showCode } from "./editor.ts";
import { Engine, type State } from "./engine.ts";
import { StudentFile } from "./file.ts";
import { setUpPrediction } from "./predict.ts";
import { keepOffline } from "./site.ts";
import { run } from "./terminal.ts";

function showState(state: State, isBusy: boolean): void {
  const hadFocus = document.activeElement === byId("stop");
  byId("bench").dataset.state = state;
  byId("status").textContent = say(`state.${state}`);
  byId("loading").hidden = state !== "loading";
  byId("stop").hidden = state !== "busy";
  for (const tool of document.querySelectorAll(".tool")) tool.ariaDisabled = String(isBusy);
  if (hadFocus && state !== "busy") byId(data.lesson?.python ? "run" : "check").focus();
  // By now the large files are in the browser's cache, so they are not fetched twice.
  if (state === "ready") keepOffline();
}

export function setUpLesson(lesson: Lesson): void {
  byId("unstarted").remove();
  const engine = new Engine(lesson.parcel);
  engine.onState = (state) => showState(state, engine.isBusy);
  engine.onLoading = (share) => {
    byId<HTMLProgressElement>("loading").value = share;
  };
  engine.load();

  const file = new StudentFile(lesson);
  const bench = new Bench(engine, file.editor);
  engine.onFailure = (error) => bench.explain(error);
  file.onEdit = () => bench.followEdit();
  new Carrier(lesson, engine, file);
  const tools = {
    check: () => check(bench, lesson),
    run: () => run(bench),
    duel: () => duel(bench),
  };
  for (const [id, use] of Object.entries(tools)) {
    document.getElementById(id)?.addEventListener("click", () => engine.isBusy || use());
  }
  byId("stop").onclick = () => engine.stop();
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    document.getElementById(event.shiftKey ? "run" : "check")?.click();
  });

  setUpPrediction(lesson);
  const solution = document.getElementById("solution-code");
  if (solution) {
    const code = solution.textContent.trimEnd();
    solution.replaceChildren();
    showCode(solution, code, say("solution"));
  }
}
