// What the desk's page and its workers say to each other. src/desk has the other side.

import type { Packed } from "../protocol.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export type Said =
  | { kind: "alive" }
  | { kind: "answer"; answer: unknown }
  /** After a fault the worker goes on. One that is broken, or has refused a program, does not. */
  | { kind: "fault" | "broken" | "refused"; message: string };

export interface ClerkOrder {
  /** With the first question. */
  judge?: Packed | undefined;
  question: object;
  files: Bytes[];
}

export interface Answered<Answer = unknown> {
  answer: Answer;
  /** A file that is gone has no bytes. */
  changed: { path: string; bytes: Bytes | null }[];
  saved: Bytes;
}

export type CellOrder =
  | {
      open: {
        kit: Record<"judge" | "python" | "library", Packed>;
        exercise: unknown;
        hints: boolean;
      };
    }
  | { grade: unknown };

export interface Row {
  student: number | null;
  what: string;
  value?: string;
  comment?: string;
}

export interface Wording {
  exercise: number;
  wording: string;
  isRight: boolean | null;
}

export type Change =
  | { work: null }
  | { exercise: string | null }
  | { column: string | null }
  | { part: { name: string; most: number | null } }
  | { decide: { add?: Row[]; remove?: string[]; confirm?: string[] } }
  | { wording: Wording }
  | { retry: null };

export interface View {
  title: string;
  assignments: string[];
  /** Whether the desk began this course, and may change its exercise. */
  isOwn: boolean;
  /** The name and the title of each exercise that the export holds. */
  held: [string, string][];
  exercises: string[];
  download: string | null;
  sheet: string | null;
  columns: string[];
  column: string | null;
  parts: [name: string, most: number][];
  /** About results that wait for their download. */
  given: string[];
  class: Class | null;
}

export interface Class {
  most: number;
  students: Student[];
  decisions: Decision[];
  wordings: Wording[];
  doubts: Doubt[];
  /** The submissions that are still to be graded. */
  jobs: string[];
  warnings: string[];
}

export interface Student {
  name: string;
  status: string;
  state: string;
  score: number | null;
  badges: string[];
  mistakes: string[];
  /** Those who handed in this work together. */
  group: number[];
}

export interface Place {
  file: string;
  cell: number | null;
  line: number;
}

export interface Decision {
  id: string;
  student: number | null;
  name: string;
  what: string;
  value: string;
  comment: string;
  place: Place | null;
  isStale: boolean;
}

export interface Doubt {
  kind: string;
  question: string;
  evidence: string;
  students: number[];
  choices: { label: string; code: string | null; change: Change }[];
  stray: string | null;
}

export interface Part extends Omit<Place, "line"> {
  heading: string;
  text: string;
}

export interface Detail {
  steps: [points: string, text: string][];
  work: { title: string; feedback: string; code: Part[] }[];
}

export type Output =
  "sheet" | "gradebook" | "report" | "feedback" | "texts" | "results" | "course" | "given";
