// Goes at the end of a program that prints the lines that it runs. See syntax/markers.rs.
function graderAt(site) {
  graderAt.count = (graderAt.count ?? 0) + 1;
  const isOver = graderAt.count > 2000;
  globalThis.process.stdout.write(`\x1e${isOver ? "" : site}\x1f`);
  if (isOver) throw new Error("too many lines");
}

function graderSaw(site, name, value) {
  // Only plain data is shown, since writing another value may run the student's code.
  const shown = (item, depth) => {
    if (typeof item === "string") return JSON.stringify(item.slice(0, 60));
    if (Object(item) !== item) return String(item);
    if (depth === 0 || !Array.isArray(item)) return null;
    const items = Array.from(item.slice(0, 30), (inner) => shown(inner, depth - 1));
    return items.includes(null) ? null : `[${items.join(", ")}]`;
  };
  const text = shown(value, 2);
  if (text !== null) globalThis.process.stdout.write(`\x1e${site} ${name} = ${text.slice(0, 61)}\x1f`);
}
