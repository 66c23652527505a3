// Runs before a student's JavaScript: seeds Math.random, and lets timers fire in order at once.
// With no timer pending, a Node process that is idle is waiting for input and nothing else.
"use strict";

const { promisify } = require("util");
const timers = require("timers");
const promises = require("timers/promises");

// Readline would echo the input and move the cursor about, and console.log would add colours.
process.stdout.isTTY = false;

require("./seeding.cjs");

// An interval that is never cleared must not keep the program from becoming idle.
const MOST_REPEATS = 1000;
const pending = new Set();
let now = 0;
let firing = false;

function fireNext() {
  firing = pending.size > 0;
  if (!firing) return;
  const timer = [...pending].reduce((first, other) => (other.due < first.due ? other : first));
  now = timer.due;
  timer.due += timer.delay;
  if (--timer.repeats === 0) pending.delete(timer);
  setImmediate(fireNext);
  timer.action();
}

const starter = (repeats) => (action, wait, ...values) => {
  const delay = Math.max(Number(wait) || 1, 1);
  const timer = { delay, due: now + delay, repeats, action: () => action(...values) };
  timer.ref = timer.unref = timer.refresh = () => timer;
  pending.add(timer);
  if (!firing) setImmediate(fireNext);
  firing = true;
  return timer;
};

const clear = (timer) => void pending.delete(timer);
const instant = {
  setTimeout: starter(1),
  setInterval: starter(MOST_REPEATS),
  clearTimeout: clear,
  clearInterval: clear,
};
promises.setTimeout = (wait, value) => new Promise((done) => instant.setTimeout(done, wait, value));
instant.setTimeout[promisify.custom] = promises.setTimeout;
Object.assign(globalThis, instant);
Object.assign(timers, instant);

// The usual way to sleep without a promise.
const wait = Atomics.wait;
Atomics.wait = (array, index, value, time) => wait(array, index, value, time < Infinity ? 0 : time);
require("module").syncBuiltinESMExports();
