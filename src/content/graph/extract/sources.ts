import { passageMasker } from "../../../core/indexing/masked-passages.js";
import { unscopedItems } from "../../../core/items/lookup.js";
import type { Database } from "../../../storage/tables.js";
import { digest } from "../../../text/digest.js";

export const sourceTypes = ["note", "article", "file"] as const;

export interface Source {
  id: number;
  ref: string;
  type: string;
  title: string;
  inForce: boolean;
  /** Changes with its title or its text. */
  fingerprint: string;
}

export interface SourcePassage {
  fingerprint: string;
  text: string;
}

/** The notes, articles and indexed files of a brain, or only the one with `ref`. */
export async function sourcesOf(db: Database, brain: string, ref?: string): Promise<Source[]> {
  const rows = await unscopedItems(db)
    .select(["id", "ref", "type", "title", "path", "inForce", "fingerprint"])
    .where("brain", "=", brain)
    .where("type", "in", sourceTypes)
    .$if(ref !== undefined, (query) => query.where("ref", "=", ref ?? ""))
    .orderBy("path")
    .execute();
  const files = await db
    .selectFrom("files")
    .innerJoin("folders", "folders.id", "files.folder")
    .select(["files.folder", "files.name", "files.digest"])
    .where("folders.brain", "=", brain)
    .$if(ref !== undefined, (query) => query.where("files.name", "=", rows[0]?.title ?? ""))
    .execute();
  const digests = new Map(files.map((file) => [`${file.folder}/${file.name}`, file.digest]));
  return rows.map(({ path, ...row }) => {
    const inFolder = path.split("/").slice(3).join("/");
    const content = row.type === "file" ? digests.get(inFolder) : row.fingerprint;
    return { ...row, inForce: row.inForce === 1, fingerprint: digest(`${row.title}\0${content}`) };
  });
}

/** The text as it is indexed, masked and in order. The model sees the title too, so that is in each fingerprint. */
export async function passagesIn(db: Database, source: Source): Promise<SourcePassage[]> {
  const rows = await db
    .withTables<{ passages: { item: number; position: number; text: string } }>()
    .selectFrom("passages")
    .select("text")
    .where("item", "=", source.id)
    .orderBy("position")
    .execute();
  const masked = await passageMasker(db, [source.id]);
  return rows.map(({ text }) => ({
    text: masked(source.id, text),
    fingerprint: digest(`${source.title}\0${text}`),
  }));
}
