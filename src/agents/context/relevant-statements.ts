import { sql } from "kysely";
import type { Session } from "../../core/access/session.js";
import { itemOf, readItems } from "../../core/items/lookup.js";
import { statementTypes } from "../../core/items/statements.js";
import { DEFAULT_MODEL } from "../../models/embeddings.js";
import { partsFor } from "../../search/filter.js";
import { type Parts, searchParts } from "../../search/search-parts.js";
import { storeOf } from "../../storage/layout.js";
import { mask } from "../../text/secrets/mask.js";
import { type Cues, phrasesIn, phrasesOf } from "./cues.js";
import { inForceIn } from "./records.js";
import { bearsOnPrompt, bestOf, DEPTH, tellingWords } from "./relevance.js";

const MOST = 6;
/** A prompt says what it is about at its start. */
const EMBEDDED_LENGTH = 1000;

/** A search's own filter by type reads every row, where this is answered from an index. */
async function statementsIn(session: Session, brains: string[]): Promise<Parts> {
  const parts = await partsFor(session, { mode: "hybrid", limit: MOST }, brains, {
    now: Date.now(),
  });
  for (const part of parts) {
    if (!part) continue;
    const store = session.storeIn(part.workspace);
    let items = (await inForceIn(store, part.filter.inForceIn)).select("id");
    if (session.agent !== undefined && part.filter.items) {
      const all = (await store.items()).select("id").where("type", "in", statementTypes);
      const lessons = (await store.items(storeOf(session.agent)))
        .select("id")
        .where("status", "=", "active");
      items = items.unionAll(all.where(sql<boolean>`id in ${part.filter.items}`)).unionAll(lessons);
    }
    part.filter = { inForceIn: [], items };
  }
  return parts;
}

/** It takes no lock and starts no download. Another model's cosines have no known threshold. */
async function meaningOf(session: Session, parts: Parts, prompt: string) {
  const embedder = await session.workspace.embedderAtHand();
  if (!embedder?.id.startsWith(DEFAULT_MODEL)) return undefined;
  for (const part of parts) {
    const passages = part?.workspace.engine.passages;
    if (!part || (await passages?.model())?.id !== embedder.id) continue;
    const any = (await session.storeIn(part.workspace).items())
      .select("id")
      .where(sql<boolean>`id in ${part.filter.items}`);
    if (!(await any.limit(1).executeTakeFirst())) continue;
    return embedder.embedQuery(mask(prompt).slice(0, EMBEDDED_LENGTH)).then(
      (vector) => ({ model: embedder.id, vector }),
      () => undefined,
    );
  }
  return undefined;
}

/** The refs of the memories, facts and lessons that bear on a prompt, best first. */
export async function statementsFor(session: Session, brains: string[], prompt: string) {
  const words = tellingWords(prompt);
  if (words.length === 0) return [];
  const parts = await statementsIn(session, brains);
  const meaning = await meaningOf(session, parts, prompt);
  const query = { words, meaning, periods: [], depth: DEPTH, surroundings: 0 };
  return (
    await searchParts(parts, query, (found) =>
      bestOf(
        found.candidates.filter((one) => bearsOnPrompt(one, found)),
        MOST,
      ),
    )
  ).map(({ ref }) => ref);
}

async function citing(session: Session, parts: Parts, files: string[]): Promise<string[]> {
  const refs: string[] = [];
  for (const part of files.length > 0 ? parts : []) {
    if (!part) continue;
    const store = session.storeIn(part.workspace);
    const cited = store.db
      .selectFrom("links")
      .select("item")
      .where("kind", "=", "evidence")
      // "$" is the byte after "#".
      .where((eb) =>
        eb.or(
          files.map((path) =>
            eb("target", ">=", `file:${path}`).and("target", "<", `file:${path}$`),
          ),
        ),
      );
    const items = (await store.items())
      .where("id", "in", cited)
      .where(sql<boolean>`id in ${part.filter.items}`);
    refs.push(
      ...(await readItems(items.orderBy("created", "desc").limit(MOST))).map(({ ref }) => ref),
    );
  }
  return refs;
}

/** The refs of those that cite one of the files, and then of those that name a file, command or error. */
export async function statementsCued(session: Session, brains: string[], cues: Cues) {
  const parts = await statementsIn(session, brains);
  const phrases = phrasesOf(cues);
  const query = {
    words: tellingWords(phrases.join(" "), true),
    periods: [],
    depth: DEPTH,
    surroundings: 0,
  };
  const passages =
    phrases.length > 0 ? await searchParts(parts, query, ({ candidates }) => candidates) : [];
  const naming = passages
    .map((passage) => ({
      ref: passage.ref,
      held: phrasesIn(itemOf(passage).text, phrases),
      bm25: passage.bm25,
    }))
    .filter(({ held }) => held > 0)
    .sort((a, b) => b.held - a.held || b.bm25 - a.bm25);
  return [
    ...new Set([...(await citing(session, parts, cues.files)), ...naming.map(({ ref }) => ref)]),
  ].slice(0, MOST);
}
