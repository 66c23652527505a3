// Files and folders from the instructor's disk, dropped or chosen.

import { button, h } from "../page/dom.ts";
import { complain } from "./desk.ts";
import type { Bytes } from "./protocol.ts";

export type Take = (files: [string, Bytes][]) => unknown;

/** Folders that hold nobody's work, and may hold thousands of files. */
const SKIPPED = /(^|\/)(\.git|node_modules|__pycache__)\//;

async function read(files: [string, File][]): Promise<[string, Bytes][]> {
  const all: [string, Bytes][] = [];
  for (const [path, file] of files.filter(([path]) => !SKIPPED.test(path))) {
    all.push([path, new Uint8Array(await file.arrayBuffer())]);
  }
  return all;
}

async function below(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [[entry.fullPath.slice(1), file]];
  }
  const [reader, all] = [
    (entry as FileSystemDirectoryEntry).createReader(),
    [] as [string, File][],
  ];
  while (!SKIPPED.test(`${entry.name}/`)) {
    // A browser gives a folder's entries a hundred at a time.
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) break;
    for (const inner of some) all.push(...(await below(inner)));
  }
  return all;
}

export function acceptDrops(zone: HTMLElement, take: Take): void {
  zone.ondragover = (event) => {
    event.preventDefault();
    zone.classList.add("over");
  };
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const found = [...(event.dataTransfer?.items ?? [])].map(
      (item): Promise<[string, File][]> | [string, File][] => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? below(entry) : file ? [[file.name, file]] : [];
      },
    );
    Promise.all(found)
      .then((all) => read(all.flat()))
      .then(take, complain);
  };
}

/** A button that opens the system's dialogue, with its hidden field. */
export function chooser(
  id: string,
  label: string,
  kind: "multiple" | "webkitdirectory",
  take: Take,
): HTMLElement[] {
  const field = h("input", { id, type: "file", hidden: "", [kind]: "" });
  field.onchange = () => {
    const files = [...(field.files ?? [])].map((file): [string, File] => [
      file.webkitRelativePath || file.name,
      file,
    ]);
    read(files).then(take, complain);
  };
  return [button(label, () => field.click()), field];
}
