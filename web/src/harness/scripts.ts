// Runs source text as a script of this worker. Unlike `eval`, a script keeps its `let` and `class`.

// A student's own class of such a name must not take the place of these.
const { Blob, Object, URL } = globalThis;
const [load, report] = [importScripts.bind(self), reportError.bind(self)];

let reportedLine = 0;
addEventListener("error", (event) => {
  reportedLine = event.lineno;
  event.preventDefault();
});

/** Stack traces call it `file`, and count `lineOffset` lines before it. */
export function runScript(source: string, file: string, lineOffset = 0): void {
  const text = `${"\n".repeat(lineOffset)}${source}\n//# sourceURL=${file}`;
  const address = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  try {
    load(address);
  } catch (thrown) {
    // Chromium puts this before the message of an error that leaves a script.
    const error = Object(thrown);
    const added = /^Failed to execute 'importScripts' on '\w+': /;
    if (added.test(error.message)) error.message = error.message.replace(added, "");
    throw thrown;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** Only compiles. As in Node.js, the stack of a syntax error starts with its file and line. */
export function compileScript(source: string, file: string): void {
  try {
    runScript(`throw null;${source}`, file);
  } catch (thrown) {
    if (thrown === null) return;
    // Chromium gives the line only to a listener.
    report(thrown);
    const error = Object(thrown);
    error.stack = `${file}:${error.lineNumber ?? reportedLine}`;
    throw error;
  }
}

/** The value of an expression. */
export function evaluate(expression: string, file: string): unknown {
  runScript(`globalThis.graderValue = ${expression}`, file);
  return Object(globalThis).graderValue;
}
