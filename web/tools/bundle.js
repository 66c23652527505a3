// Bundles the page, and gathers the kit in web/kit. web/build has compiled the judge.

import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { crates, notices } from "./notices.js";

const PYODIDE = "node_modules/pyodide";
const large = {
  judge: "../target/web/wasm32-unknown-unknown/web/grader.wasm",
  python: `${PYODIDE}/pyodide.asm.wasm`,
  library: `${PYODIDE}/python_stdlib.zip`,
};
/** Characters in one script. The page shows its progress in these steps. */
const PART = 1 << 20;

const built = () => readdirSync("kit").filter((name) => !name.startsWith("."));
for (const name of built()) rmSync(`kit/${name}`);
copyFileSync("src/icon.svg", "kit/icon.svg");

// src/page/kit.ts says why these become scripts.
const parts = {};
for (const [name, path] of Object.entries(large)) {
  const text = gzipSync(readFileSync(path)).toString("base64");
  parts[name] = Math.ceil(text.length / PART);
  for (let part = 0; part < parts[name]; part++) {
    const own = text.slice(part * PART, (part + 1) * PART);
    writeFileSync(`kit/${name}-${part + 1}.js`, `document.currentScript.content = "${own}";\n`);
  }
}

const script = readFileSync("tools/frame.js", "utf8").replaceAll("\r", "");
const cell = { script, hash: `sha256-${createHash("sha256").update(script).digest("base64")}` };
writeFileSync("kit/desk-cell.txt", cell.hash);
const report = ["base", "class"].map((name) => readFileSync(`../src/report/html/${name}.css`));

const { info } = JSON.parse(readFileSync(`${PYODIDE}/pyodide-lock.json`, "utf8"));
const common = { bundle: true, minify: true, metafile: true, outdir: "kit", logLevel: "warning" };
const target = ["chrome110", "firefox115", "safari16.4"];
/** Wraps a worker's script. In a worker it runs, and in a page it gives its own text. */
const asWorker = (first = "") => ({
  format: "esm",
  banner: { js: `{const run = () => {"use strict"; ${first}` },
  footer: {
    js: '}; if (self.document) document.currentScript.content = "(" + run + ")()"; else run()}',
  },
});
const results = await Promise.all([
  build({
    ...common,
    target,
    entryPoints: {
      page: "src/page/main.ts",
      desk: "src/desk/main.ts",
      theme: "src/theme.ts",
      offline: "src/worker/offline.ts",
    },
    define: {
      PARTS: JSON.stringify(parts),
      CELL: JSON.stringify(cell),
      REPORT_STYLE: JSON.stringify(report.join("")),
    },
  }),
  build({ ...common, target, entryPoints: ["src/style/page.css", "src/style/desk.css"] }),
  build({
    ...common,
    ...asWorker(),
    entryPoints: { harness: "src/harness/main.ts" },
    define: { NODE_MODULES: JSON.stringify(builtinModules) },
  }),
  build({
    ...common,
    entryPoints: { worker: "src/worker/main.ts", "desk-worker": "src/worker/desk.ts" },
    external: ["node:*", "ws"],
    define: { PYODIDE_INFO: JSON.stringify(info), "import.meta.url": "location.href" },
    logOverride: { "direct-eval": "silent" },
    // Pyodide would refuse a worker that has `importScripts`, though it needs nothing that such a
    // worker lacks.
    ...asWorker("self.importScripts = undefined;"),
  }),
]);

const [own, ...others] = crates();
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync("kit/licences.txt", notices(inputs, others));
writeFileSync("kit/version.txt", `${own.version}\n`);

const files = built().map((name) => readFileSync(`kit/${name}`));
const megabytes = (all) => (all.reduce((sum, { length }) => sum + length, 0) / 1e6).toFixed(1);
console.log(
  `web/kit: ${megabytes(files)} MB, or ${megabytes(files.map((f) => gzipSync(f)))} MB with gzip`,
);
