// What the page and its worker say to each other. The judge's side is in src/browser/.

export type Tone = "good" | "bad" | "warn" | "plain";

export interface Place {
  label: string;
  code: string;
  /** Null in a file other than the student's own. */
  line: number | null;
}

export interface Exchange {
  output: string;
  input: string | null;
}

export interface Example {
  given: [label: string, text: string][];
  heading: string;
  board: string[];
  marked: [number, number][];
  dialogue: Exchange[];
  call: string | null;
  rows: { label: string; text: string; tone: Tone }[];
  place: Place | null;
}

export interface Finding {
  check: string;
  title: string;
  tone: Tone;
  count: string | null;
  mistake: string | null;
  advice: string | null;
  tests: string;
  example: Example | null;
}

export interface Row {
  id: string;
  title: string;
  tone: Tone;
  score: string;
  remark: string;
}

export interface Feedback {
  standing: "pass" | "fail" | "ungraded" | "doubt";
  headline: string;
  lead: string | null;
  problem: { message: string; place: Place | null } | null;
  rows: Row[];
  findings: Finding[];
  notes: string[];
  /** The submission, as `grader grade --format json` has it. */
  graded: unknown;
}

export interface Hint {
  text: string;
  lines: number[];
  /** The edit itself, where the spec reveals it. */
  diff: string | null;
}

export interface Mishap {
  message: string;
  line: number | null;
}

export interface Given {
  typed: string[];
  seed: number;
  args: string;
  files: [name: string, text: string][];
}

export interface Written {
  name: string;
  /** Null if the file is no text. */
  text: string | null;
  cut: boolean;
}

export interface Ran {
  dialogue: Exchange[];
  waiting: boolean;
  status: number;
  mishap: Mishap | null;
  written: Written[];
}

export type Passed = [parcel: unknown, source: string, functions: string[]];

export interface Carried {
  source: string;
  brought: string[];
  /** The functions that do not pass their checks in this code. */
  left: string[];
  unreadable: boolean;
}

export interface Step {
  line: number;
  /** The functions that are under way, outermost first. */
  stack: string[];
  variables: [name: string, value: string][];
  printed: string;
  returned: string | null;
  raised: string | null;
}

export interface Steps {
  steps: Step[];
  cut: boolean;
}

export interface Duel {
  board: string[];
  moves: [number, number][];
  marked: [number, number][];
  state: "yours" | "won" | "lost" | "drawn" | "broken";
  mishap: Mishap | null;
}

/** A run of JavaScript's harness. */
export interface Launch {
  files: Record<string, string>;
  /** The files to run, in their order. */
  scripts: string[];
  environment: Record<string, string>;
  /** Milliseconds that may pass with nothing added to the journal. */
  patience: number;
  /** Milliseconds for all of it. */
  limit: number;
}

/** `lacks` names a part of Node.js that the program has used, and that a page does not have. */
export type HarnessEnd = "exited" | "timeout" | "oversized" | { lacks: string };

export interface Outcome {
  journal: string;
  end: HarnessEnd;
}

export type HarnessNews =
  | { kind: "alive" }
  | { kind: "journal"; text: string }
  | { kind: "end"; end: HarnessEnd }
  | { kind: "fault"; message: string };

/** In place of an answer, the judge may want a run. It answers `served`, which has the outcome. */
export interface Wanted {
  wanted: Launch;
}

/** Each question that the judge takes, with its answer. */
export interface Questions {
  check: [{ source: string }, Feedback];
  run: [{ source: string; given: Given }, Ran];
  step: [{ check: string; source: string }, Steps];
  hint: [{ check: string; source: string }, { hint: Hint | null }];
  duel: [{ source: string; moves: [number, number][]; first: boolean }, Duel];
  carry: [{ source: string; earlier: Passed[]; tasks: string[] }, Carried];
}

/** A file in gzip and then base64, in parts. */
export type Packed = string[];

export interface Start {
  kit: Record<"judge" | "python" | "library", Packed>;
  /** The exercise. */
  parcel: unknown;
  language: string;
}

/** A file to be turned into source, which needs the judge but no Python. */
export interface Read {
  kit: { judge: Packed };
  name: string;
  bytes: Uint8Array;
}

export type Order = { start: Start } | { question: object } | { read: Read };

export type News =
  | { kind: "alive" }
  | { kind: "finished"; check: string; passed: boolean }
  // A worker that is `worn` holds so much memory that it is better replaced.
  | { kind: "answer"; answer: unknown; worn: boolean }
  | { kind: "fault"; message: string };
