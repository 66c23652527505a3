// CodeMirror, set up for a beginner's Python or JavaScript.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { data, say } from "./data.ts";

export type Mark = "fault" | "hint" | "step";

const setMarks = StateEffect.define<DecorationSet>();

/** Marked lines. They are about the code as it was, so an edit clears them. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, docChanged }) {
    const effect = effects.findLast((effect) => effect.is(setMarks));
    return effect?.value ?? (docChanged ? Decoration.none : old);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const looks: Extension = [
  data.lesson?.python ? python() : javascript(),
  syntaxHighlighting(classHighlighter),
  highlightSpecialChars(),
  EditorState.phrases.of({ "Control character": say("control-character") }),
];

/** The indentation of a block's first line. */
const OPENING = /^[^\s#].*[:{][ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*(\t| +)[^\s#]/gm;

/**
 * One level of indentation, as the block at the cursor has it, or else the nearest. Python refuses a
 * block that mixes tabs and spaces, but each function of a file may have its own.
 */
function levelAtCursor({ doc, selection }: EditorState): string {
  const blocks = [...doc.toString().matchAll(OPENING)];
  const own = blocks.findLast(({ index }) => index <= selection.main.head) ?? blocks[0];
  return own?.[1] ?? "    ";
}

/** Code that is only read. */
export function showCode(parent: HTMLElement, doc: string, label: string): void {
  const attributes = EditorView.contentAttributes.of({ "aria-label": label });
  new EditorView({ parent, doc, extensions: [looks, EditorState.readOnly.of(true), attributes] });
}

export class Editor {
  onChange: () => void = () => {};
  private readonly view: EditorView;

  constructor(parent: HTMLElement, doc: string, label: string) {
    const extensions = [
      looks,
      marks,
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      indentUnit.compute(["doc", "selection"], levelAtCursor),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      // The page has its own use for Ctrl-Enter.
      keymap.of([{ key: "Mod-Enter", run: () => true }]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": "keys" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.onChange()),
    ];
    parent.replaceChildren();
    this.view = new EditorView({ parent, doc, extensions });
  }

  get hasFocus(): boolean {
    return this.view.hasFocus;
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces all the code, as one step that can be undone. */
  set code(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Marks these lines and no others, and brings the first into the editor's view. */
  mark(kind: Mark, lines: (number | null | undefined)[]): void {
    const { view } = this;
    const { doc } = view.state;
    const starts = lines.flatMap((line) =>
      line && line <= doc.lines ? [doc.line(line).from] : [],
    );
    const ranges = starts.map((start) => Decoration.line({ class: `mark-${kind}` }).range(start));
    view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
    if (starts[0] === undefined) return;
    // Only the editor scrolls, so that the page stays where the student is reading.
    const { top, bottom } = view.lineBlockAt(starts[0]);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || bottom > scrollTop + clientHeight - 16) {
      view.scrollDOM.scrollTop = top - clientHeight / 2;
    }
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
