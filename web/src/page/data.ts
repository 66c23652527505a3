// What `grader export` has written into the page for its script.

export interface Lesson {
  name: string;
  /** The name of the student's file. */
  file: string;
  starter: string;
  /** Whether it is in Python, for which a page has more tools than for JavaScript. */
  python: boolean;
  /** The address of the exercise, for the judge. */
  parcel: string;
  /** Whether the spec allows hints. */
  hints: boolean;
  checks: { id: string; title: string }[];
  /** The functions that it asks for. */
  defines: string[];
  /** The exercises that this one builds on. */
  earlier: Pick<Lesson, "name" | "parcel" | "defines">[];
}

interface Data {
  language: string;
  kit: string;
  words: Record<string, string>;
  lesson: Lesson | null;
  /** Present under `grader serve`, which tells whether this is still the newest. */
  edition: string | null;
}

export const data: Data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** The message `site.KEY` of the catalogue, with its placeholders filled. */
export function say(key: string, values: Record<string, string | number> = {}): string {
  const message = data.words[key] ?? key;
  return message.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}
