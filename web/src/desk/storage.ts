// What the browser keeps of each class: its course folder, and what has been typed and not sent.

import { say } from "../page/data.ts";
import type { Answered, Bytes } from "./protocol.ts";

/** By the desk's folder, so that its languages share one and two desks on a host do not. */
const NAME = `grader desk ${new URL(".", location.href).pathname}`;

export interface Kept {
  id: string;
  title: string;
  /** Counts its changes. A tab that has missed one may not write. */
  revision: number;
}

/** Another tab has changed the class, or has removed it. */
export class Outdated extends Error {}

const done = <Result>(request: IDBRequest<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const within = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export class Storage {
  private constructor(private readonly base: IDBDatabase) {}

  static async open(): Promise<Storage> {
    // A browser may give all files on a disk one storage, and a student's page is such a file.
    if (location.protocol === "file:") throw say("on-disk");
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      for (const store of ["classes", "files", "drafts"]) request.result.createObjectStore(store);
    };
    const base = await done(request);
    // Another tab is removing all data.
    base.onversionchange = () => {
      base.close();
      location.reload();
    };
    return new Storage(base);
  }

  classes(): Promise<Kept[]> {
    return done(this.base.transaction("classes").objectStore("classes").getAll());
  }

  /** A class's files and drafts, as they were at one moment. */
  async read(
    id: string,
  ): Promise<{ revision: number; files: [string, Bytes][]; drafts: [string, string][] }> {
    const reading = this.base.transaction(["classes", "files", "drafts"]);
    const all = async <Value>(name: string): Promise<[string, Value][]> => {
      const store = reading.objectStore(name);
      const [keys, values] = await Promise.all([
        done(store.getAllKeys(within(id))),
        done(store.getAll(within(id))),
      ]);
      return keys.map((key, index) => [String((key as string[])[1]), values[index]]);
    };
    const [kept, files, drafts] = await Promise.all([
      done<Kept | undefined>(reading.objectStore("classes").get(id)),
      all<Bytes>("files"),
      all<string>("drafts"),
    ]);
    return { revision: kept?.revision ?? 0, files, drafts };
  }

  /** Writes all of a change or none of it, if the class is still at revision `known`. */
  write(kept: Kept, known: number, changed: Answered["changed"], sent: string[]): Promise<void> {
    const durability = kept.revision === known ? "relaxed" : "strict";
    const writing = this.base.transaction(["classes", "files", "drafts"], "readwrite", {
      durability,
    });
    const [classes, files] = [writing.objectStore("classes"), writing.objectStore("files")];
    return new Promise((resolve, reject) => {
      writing.oncomplete = () => resolve();
      writing.onabort = () => reject(writing.error ?? new Outdated());
      const present = classes.get(kept.id);
      present.onsuccess = () => {
        if ((present.result?.revision ?? 0) !== known) return writing.abort();
        classes.put(kept, kept.id);
        for (const { path, bytes } of changed)
          bytes ? files.put(bytes, [kept.id, path]) : files.delete([kept.id, path]);
        for (const name of sent) writing.objectStore("drafts").delete([kept.id, name]);
      };
    });
  }

  async draft(id: string, name: string, text: string): Promise<void> {
    const writing = this.base.transaction("drafts", "readwrite");
    const drafts = writing.objectStore("drafts");
    const written = text ? done(drafts.put(text, [id, name])) : done(drafts.delete([id, name]));
    writing.commit();
    await written;
  }

  async removeAll(): Promise<void> {
    this.base.close();
    await done(indexedDB.deleteDatabase(NAME));
  }
}
