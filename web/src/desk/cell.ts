// A place to run students' programs: a worker in a frame that has no origin and no network.

import { data } from "../page/data.ts";
import { h } from "../page/dom.ts";
import { content, large } from "../page/kit.ts";
import { Line } from "./line.ts";
import type { CellOrder } from "./protocol.ts";

const POLICY = `default-src 'none'; script-src '${CELL.hash}' 'wasm-unsafe-eval'; worker-src blob:`;
const PAGE = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${CELL.script}</script>`;

export class Cell {
  private readonly frame = h("iframe", { sandbox: "allow-scripts", srcdoc: PAGE, hidden: "" });
  private readonly line = new Line<CellOrder>();
  private isClosed = false;

  /** Starts Python, and returns the exercise's warnings. */
  async open(exercise: unknown, hints: boolean): Promise<string[]> {
    const [kit, worker] = await Promise.all([
      large(["judge", "python", "library"]),
      content(`${data.kit}desk-worker.js`),
    ]);
    this.frame.onload = () => this.frame.contentWindow?.postMessage(worker, "*", [this.line.far]);
    const opened = this.line.ask<string[]>({ open: { kit, exercise, hints } });
    this.isClosed ? this.line.close() : document.body.append(this.frame);
    return opened;
  }

  /** A cell is worn once a program has made its memory grow, since that never shrinks. */
  grade(work: unknown): Promise<{ graded: unknown; isWorn: boolean }> {
    return this.line.ask({ grade: work }, true);
  }

  close(): void {
    this.isClosed = true;
    this.line.close();
    this.frame.remove();
  }
}
