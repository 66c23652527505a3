// The student's file: kept as it is typed, and never replaced without a way back.

import type { News, Order } from "../protocol.ts";
import { knownStart } from "./carry.ts";
import { data, type Lesson, say } from "./data.ts";
import { button, byId, fill, h, prose } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Unanswered } from "./engine.ts";
import { large, startWorker } from "./kit.ts";
import * as store from "./store.ts";

const MOST_VERSIONS = 20;
const LARGEST_FILE = 1 << 20;

/**
 * The source in a file or notebook, as the judge reads it, or null if it has none. A worker of its
 * own does that, so that a file opens while Python is loading or busy.
 */
async function sourceOf(file: File): Promise<string | null> {
  const kit = await large(["judge"]);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const worker = await startWorker();
  return new Promise<string | null>((resolve, reject) => {
    worker.onmessage = ({ data: news }: MessageEvent<News>) =>
      news.kind === "answer" ? resolve(news.answer as string | null) : reject(news);
    worker.onerror = reject;
    worker.postMessage({ read: { kit, name: file.name, bytes } } satisfies Order);
  }).finally(() => worker.terminate());
}

export class StudentFile {
  readonly editor: Editor;
  onEdit: () => void = () => {};
  onReset: () => void = () => {};
  private message = "";
  private isFollowing = false;
  private isEditedHere = false;

  constructor(private readonly lesson: Lesson) {
    const { name, starter, file } = lesson;
    const start = (): string => knownStart(lesson) ?? starter;
    const code = store.load(name, "code") ?? start();
    this.editor = new Editor(byId("editor"), code, say("editor", { file }));
    this.editor.onChange = () => this.edited();
    store.follow(name, "code", () => this.followOtherTab());
    store.follow(name, "versions", () => this.showVersions());
    addEventListener(
      "beforeunload",
      (event) => store.isUnsaved(name, "code") && event.preventDefault(),
    );
    const picker = byId<HTMLInputElement>("picker");
    picker.onchange = () => this.open(picker);
    byId("load").onclick = () => picker.click();
    byId("download").onclick = () => this.download();
    byId("reset").onclick = () => {
      this.replace(start(), "reset", say("was-reset"));
      this.onReset();
    };
    this.showVersions();
  }

  private edited(): void {
    if (!this.isFollowing) store.save(this.lesson.name, "code", this.editor.code);
    this.isEditedHere = !this.isFollowing;
    this.onEdit();
  }

  private followOtherTab(): void {
    const code = store.load(this.lesson.name, "code");
    if (code === null || code === this.editor.code) return;
    if (this.isEditedHere) this.keepVersion("tab");
    this.follow(code);
  }

  /** Shows code that is not the student's doing in this page, and so need not be saved. */
  follow(code: string): void {
    if (code === this.editor.code) return;
    this.isFollowing = true;
    this.editor.code = code;
    this.isFollowing = false;
  }

  private async open(picker: HTMLInputElement): Promise<void> {
    const file = picker.files?.[0];
    if (!file) return;
    const isLarge = file.size > LARGEST_FILE;
    const code = isLarge ? null : await sourceOf(file).catch(Unanswered.ofLoading);
    picker.value = "";
    const refusal = isLarge ? "too-large" : "not-text";
    if (code instanceof Unanswered) this.notify(`${say(`unanswered.${code.why}`)} ${code.message}`);
    else if (code === null) this.notify(say(refusal, { file: file.name }));
    else this.replace(code, "load", say("loaded", { file: file.name }));
  }

  private download(): void {
    const type = this.lesson.python ? "text/x-python" : "text/javascript";
    const href = URL.createObjectURL(new Blob([this.editor.code], { type }));
    h("a", { href, download: this.lesson.file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  replace(code: string, reason: string, message: string): void {
    const old = this.editor.code;
    if (code !== old) {
      this.keepVersion(reason);
      this.editor.code = code;
    }
    const undo = (): void => this.replace(old, "restore", say("restored"));
    this.notify(message, code === old ? undefined : [say("undo"), undo]);
  }

  private keepVersion(reason: string): void {
    const { code } = this.editor;
    const others = (store.load(this.lesson.name, "versions") ?? []).filter(
      (old) => old.code !== code,
    );
    const versions = [{ code, time: Date.now(), reason }, ...others].slice(0, MOST_VERSIONS);
    store.save(this.lesson.name, "versions", versions);
    this.showVersions();
  }

  private showVersions(): void {
    const versions = store.load(this.lesson.name, "versions") ?? [];
    const item = ({ code, time, reason }: store.Version): HTMLElement => {
      const when = new Date(time).toLocaleString(data.language, {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const restore = button(
        say("restore"),
        () => this.replace(code, "restore", say("restored")),
        "quiet",
      );
      const summary = h("summary", {}, `${when} · ${say(`version.${reason}`)}`);
      return h("li", {}, h("details", {}, summary, h("pre", { tabindex: "0" }, code)), restore);
    };
    byId("versions").hidden = versions.length === 0;
    fill(byId("version-list"), ...versions.map(item));
  }

  notify(message: string, action?: [label: string, press: () => void]): void {
    const hadFocus = byId("notice").contains(document.activeElement);
    const offer = action && button(...action, "quiet");
    fill(byId("notice"), message && h("span", {}, ...prose(message)), offer);
    this.message = message;
    if (hadFocus) offer?.focus();
  }

  /** Takes a notice back, unless another has come since. */
  withdraw(message: string): void {
    if (this.message === message) this.notify("");
  }
}
