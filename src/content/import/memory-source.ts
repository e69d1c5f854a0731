import { dirname, resolve } from "node:path";
import type { Fields } from "../../core/formats/front-matter-fields.js";
import { parseFileRef } from "../../core/items/file-ref.js";
import type { Citation } from "../../core/items/item.js";
import { idOf } from "../../core/items/refs.js";
import { digest } from "../../text/digest.js";
import { citedPlace } from "./cited-memories.js";
import { isTracedUpload } from "./earlier-notes.js";
import type { SourceFile } from "./importer.js";
import type { StoreImport } from "./store-import.js";

/** How the next import of a file, or of its folder, knows the memories that this one made. */
export interface MemorySource {
  /** What the report calls it. */
  name: string;
  stampOf(file: SourceFile): Record<string, string | undefined>;
  made(stamp: Fields): boolean;
  isCitedBy(citation: Citation): boolean;
}

/** `ofFolder` is set for a store that has many files, whether one of them was given or all. */
export async function memorySource(work: StoreImport, ofFolder: boolean): Promise<MemorySource> {
  const { origin = "", entry, name } = work;
  const isWhole = ofFolder && name !== "";
  const top = isWhole ? resolve(entry.from, ...entry.path.split("/").map(() => "..")) : entry.from;
  const lasting = (path: string) =>
    digest(isTracedUpload(origin) ? path.replace(top, () => origin) : path);
  const { path, root } = await citedPlace(work, top);
  return {
    name: isWhole ? name : entry.path,
    stampOf: ({ from }) => ({
      imported: lasting(from),
      importedFolder: ofFolder ? lasting(isWhole ? top : dirname(from)) : undefined,
    }),
    made: (stamp) => stamp.text(isWhole ? "importedFolder" : "imported") === lasting(top),
    isCitedBy: (citation) =>
      citation.root === root && `${parseFileRef(idOf(citation.ref)).path}/`.startsWith(`${path}/`),
  };
}
