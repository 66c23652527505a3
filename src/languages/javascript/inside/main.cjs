// Takes the steps of an order, and writes the journal that harness/journal.rs describes.
"use strict";

const fs = require("fs");
const { format } = require("util");
const { Program, syntaxError } = require("./loading.cjs");
const { Reader, written } = require("./wire.cjs");

const { Error, Object, Reflect, Set, String, process } = globalThis;
const [FUNCTION, NEW, METHOD, ATTRIBUTE, PUT, WRITTEN] = [0, 1, 2, 3, 4, 5];
const MOST_PRINTED = 1 << 20;
// Endless recursion takes long to show, so a job does not wait for it in every case.
const MOST_RUNAWAYS = 50;
// Rounds of a loop between two looks at the time.
const ROUNDS = 1 << 12;
// The classes that JavaScript also throws by itself. Only Firefox has the last.
const FAULTS = [TypeError, RangeError, ReferenceError, SyntaxError, URIError, globalThis.InternalError].filter(Boolean);
const madeByProgram = new WeakSet();

const journal = fs.openSync(".journal", "w");
const order = new Reader(fs.readFileSync(".order", "latin1"));
const folder = `${process.cwd()}/`;
const quit = process.reallyExit.bind(process);
const cpuUsage = process.cpuUsage;

let printed = "";
let runaways = 0;
/** The line of a stop that the student's code has met, which no `catch` of theirs undoes. */
let stop = null;
let isLoaded = false;
/** Limits and starts in milliseconds of CPU time. A start is taken at the first look. */
const time = { each: order.value(), all: Infinity, caseBegan: null, jobBegan: null };
let rounds = 0;

/** What the harness itself finds wrong with a step. */
class Finding {
  constructor(id, detail) {
    this.line = `F s${id} ${written(detail)}[0`;
  }
}

function record(line) {
  fs.writeSync(journal, `${line}\n`);
}

function frames(error) {
  // Firefox writes `name@place` where others write `at name (place)`.
  const all = [...String(error?.stack).matchAll(/^(?: +at (?:.*?\()?|\S*@)(.+?:\d+):\d+\)?$/gm)];
  const places = all.map(([, place]) => place.replace(folder, ""));
  return places.filter((place) => !/^(node:|\.harness|\/)/.test(place));
}

function stopped(how) {
  const error = new Error(how);
  stop ??= `X s${how} ${written(frames(error))}`;
  return error;
}

function lookAtTime() {
  const { user, system } = cpuUsage();
  const now = (user + system) / 1000;
  const isLate = now - (time.caseBegan ??= now) > time.each;
  if (!stop && !isLate && now - (time.jobBegan ??= now) <= time.all) return;
  const error = stopped(!isLate ? "slow" : printed.length < MOST_PRINTED ? "timeout" : "flood");
  if (!isLoaded) {
    rounds = ROUNDS - 1;
    throw error;
  }
  record(`${stop}\nQ`);
  quit(0);
}

function print(text) {
  if (printed.length < MOST_PRINTED) printed += text;
  rounds = text.length > 100 ? ROUNDS - 1 : rounds;
  return true;
}

function takeSurroundings() {
  const refuse = (how) => () => {
    throw stopped(how);
  };
  const { readFileSync, readSync } = fs;
  const isKeyboard = (file) => file === 0 || file === "/dev/stdin";
  fs.readFileSync = (file, ...rest) => (isKeyboard(file) ? refuse("input") : readFileSync)(file, ...rest);
  fs.readSync = (file, ...rest) => (isKeyboard(file) ? refuse("input") : readSync)(file, ...rest);
  Object.defineProperty(process, "stdin", { get: refuse("input") });
  Object.defineProperty(process, "stdout", { value: { write: (text) => print(String(text)) } });
  process.exit = refuse("exit");
  const log = (...values) => void print(`${format(...values)}\n`);
  // No method stays the console's own, since those would write to a stream that is not there.
  for (const name of Object.keys(console)) if (/^[a-z]/.test(name)) console[name] = () => {};
  const group = (...values) => void (values.length > 0 && log(...values));
  Object.assign(console, { log, info: log, debug: log, table: log, group, dir: (it) => log("%O", it) });
  globalThis.prompt = refuse("input");
  Object.defineProperty(globalThis, "graderTick", {
    value() {
      if (++rounds >= ROUNDS) {
        rounds = 0;
        lookAtTime();
      }
    },
  });
  Error.stackTraceLimit = 40;
  const noted = (error) => (madeByProgram.add(error), error);
  for (const kind of FAULTS) {
    globalThis[kind.name] = kind.prototype.constructor = new Proxy(kind, {
      construct: (...all) => noted(Reflect.construct(...all)),
      apply: (...all) => noted(Reflect.apply(...all)),
    });
  }
}

/** Whether the program has thrown this on purpose, wherever it has made it. */
function isDeliberate(thrown) {
  if (FAULTS.some((kind) => thrown instanceof kind)) return madeByProgram.has(thrown);
  return !(["ENOENT", "MODULE_NOT_FOUND"].includes(thrown?.code) || thrown?.syscall);
}

function failure(thrown, places = frames(thrown)) {
  if (thrown instanceof Finding) return thrown.line;
  const kinds = [];
  for (let own = Object.getPrototypeOf(Object(thrown)); own; own = Object.getPrototypeOf(own)) {
    kinds.push(String(own.constructor?.name));
  }
  if (!(thrown instanceof Error)) kinds.unshift("Error");
  if (isDeliberate(thrown)) kinds.push("(deliberate)");
  const message = String(thrown instanceof Error ? thrown.message : format(thrown)).slice(0, 1000);
  runaways += thrown instanceof Error && /call stack|too much recursion/.test(message) ? 1 : 0;
  const library = thrown?.code === "MODULE_NOT_FOUND" && /module '([^./][^']*)'/.exec(message)?.[1];
  return `R ${written(kinds)}${written(message.split("\nRequire stack")[0])}${written(places)}${written(library || "")}`;
}

function load([source, statements, names]) {
  const mistake = syntaxError(source);
  if (mistake) {
    record(`${failure(mistake.error, mistake.frames)}\nY`);
    quit(0);
  }
  const program = new Program(names);
  const isStrict = statements.some(([, text]) => /^["']use strict["']/.test(text));
  takeSurroundings();
  let hangs = 0;
  for (const [line, text] of statements) {
    time.caseBegan = null;
    try {
      // After a few loops that do not end, only what may define a function is still run.
      if (hangs < 2 || /^(const|let|var|class|module|exports)\b/.test(text)) program.run(line, text, isStrict);
    } catch (thrown) {
      if (!stop) record(failure(thrown));
    }
    if (stop) record(stop);
    hangs += /^X s(timeout|flood)/.test(stop) ? 1 : 0;
    stop = null;
  }
  return program.defined();
}

/** The value, or the getter, of the first of `spellings` that `object` has. */
function member(object, spellings) {
  const name = spellings.find((name) => name in object);
  if (name === undefined) throw new Finding("no-member", spellings.find((it) => !it.includes("_")) ?? spellings[0]);
  return object[name];
}

function step(target, spellings, values, object) {
  const [name] = spellings;
  switch (target) {
    case FUNCTION:
      return (0, member(defined, spellings))(...values);
    case NEW:
      return new (member(defined, spellings))(...values);
    case METHOD: {
      const method = member(object, spellings);
      // A getter is JavaScript's way to write a method that only tells something.
      return typeof method !== "function" && values.length === 0 ? method : method.apply(object, values);
    }
    case ATTRIBUTE: {
      const getters = spellings.map((it) => `get${it[0].toUpperCase()}${it.slice(1)}`);
      const value = member(object, [...spellings, ...getters, ...spellings.map((it) => `_${it}`)]);
      return typeof value === "function" ? value.call(object) : value;
    }
    case PUT:
      fs.rmSync(name, { force: true });
      return values[0] === null ? null : fs.writeFileSync(name, values[0]);
    case WRITTEN:
      return fs.existsSync(name) ? fs.readFileSync(name, "utf8") : null;
    default: {
      const text = printed;
      printed = "";
      return text;
    }
  }
}

function sharing(lists, given, earlier) {
  const own = new Set(lists);
  const isOwn = (list) => own.has(list);
  const kind = given.some(isOwn) ? 1 : own.size < lists.length ? 2 : earlier.some(isOwn) ? 3 : 0;
  for (const list of lists) earlier.push(list);
  return kind;
}

/** The steps that are not taken must still be read. */
function runCase(goesOn) {
  const [objects, earlier] = [[], []];
  printed = "";
  time.caseBegan = null;
  for (let left = order.value(); left > 0; left--) {
    const [target, slot, name, values] = [order.value(), order.value(), order.value(), order.value()];
    if (!goesOn) continue;
    const [given, lists] = [[], []];
    const before = values.map((value) => written(value, given));
    let line;
    try {
      let value = step(target, names[name], values, objects[slot]);
      if (target === NEW) [objects[slot], value] = [value, null];
      const answer = written(value, lists);
      runaways += answer === "x " ? MOST_RUNAWAYS / 3 : 0;
      const after = values.map((it, place) => (written(it) === before[place] ? "" : `i${place} ${written(it)}`));
      const changes = after.filter((text) => text).length;
      const shared = target === FUNCTION && lists.length > 0 ? sharing(lists, given, earlier) : 0;
      const last = written(left === 1 && answer === "n " ? printed.slice(-1000) : "");
      line = `A ${answer}i${shared} ${changes ? `<${changes} ${after.join("")}` : "n "}${last}`;
    } catch (thrown) {
      line = failure(thrown);
      goesOn = target !== NEW;
    }
    record(stop ?? line);
    goesOn &&= !stop;
    stop = null;
  }
}

const defined = load(order.value());
const names = order.value();
isLoaded = true;
record(`L ${written(Object.keys(defined))}`);
for (let jobs = order.value(); jobs > 0; jobs--) {
  const [number, each, all, needs] = [order.value(), order.value(), order.value(), order.value()];
  Object.assign(time, { each, all, jobBegan: null });
  runaways = 0;
  const isDefined = needs.every((name) => names[name].some((spelling) => spelling in defined));
  record(`J i${number}`);
  for (let cases = order.value(); cases > 0; cases--) runCase(isDefined && runaways < MOST_RUNAWAYS);
}
record("D");
quit(0);
