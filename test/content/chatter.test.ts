import { expect, it, onTestFinished } from "vitest";
import { likelyChatter } from "../../src/content/records/chatter.js";
import { upkeep } from "../../src/content/upkeep.js";
import { OWNER } from "../../src/core/access/actor.js";
import { Session } from "../../src/core/access/session.js";
import { findItems } from "../../src/core/items/lookup.js";
import { Workspace } from "../../src/core/workspace/workspace.js";
import { enginesFor } from "../../src/storage/engines.js";
import { databaseOf } from "../support/database.js";
import { openWorkspace } from "../support/workspace.js";

const CHATTER = [
  "Ran the linter again just now and it looks fine.",
  "Estoy mirando el archivo de estilos, todavía sin cambios.",
];
const LASTING = [
  "We switched from npm to pnpm on 3 March.",
  "Los importes se guardan siempre en céntimos.",
];

/** Reads the index as a hook does, with no model. */
async function chatterIn({ dir }) {
  const engines = await enginesFor(dir, databaseOf(dir), false);
  const workspace = new Workspace({ upkeep, dir, found: false, ...engines });
  onTestFinished(() => workspace.close());
  await workspace.refresh();
  const session = new Session(workspace, { actor: OWNER });
  const items = await findItems(session, (all) => all);
  const refs = await likelyChatter(session, items);
  return items.flatMap(({ ref, text }) => (refs.has(ref) ? [text] : [])).sort();
}

it.each([true, false])("tells chatter from what lasts, with vectors: %s", async (vectors) => {
  const acervo = await openWorkspace({ vectors });
  await acervo.brains.trust("codex");
  const needsMeaning = "Compiler output is clean.";
  for (const text of [...CHATTER, ...LASTING, needsMeaning]) {
    await acervo.as("codex").memories.add({ text });
  }
  await acervo.sync();
  const expected = [...CHATTER, ...(vectors ? [needsMeaning] : [])].sort();
  expect(await chatterIn(acervo)).toEqual(expected);
  await acervo.sync({ rebuild: true });
  expect(await chatterIn(acervo)).toEqual(expected);
});

it("never takes what a person wrote or confirmed for chatter", async () => {
  const acervo = await openWorkspace();
  const { ref } = await acervo.as("codex").memories.add({ text: CHATTER[0] });
  await acervo.memories.add({ text: CHATTER[1] });
  expect(await chatterIn(acervo)).toEqual([CHATTER[0]]);
  await acervo.memories.confirm(ref);
  expect(await chatterIn(acervo)).toEqual([]);
});
