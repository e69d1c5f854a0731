import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { listFiles, tempFolder, writeFile } from "../support/workspace.js";

export const fixture = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));

export const recorded = (name) => JSON.parse(readFileSync(join(fixture, name), "utf8"));

/** A copy whose files all bear a time unlike that of their making, as after a checkout. */
export function copyOfFixture(modified = new Date("2020-02-02"), dir = tempFolder()) {
  for (const path of listFiles(fixture, "workspace")) {
    const bytes = readFileSync(join(fixture, "workspace", path));
    writeFile(dir, path.replace(/_gitignore$/, ".gitignore"), bytes, modified);
  }
  return dir;
}

export function contentsOf(dir, wanted = (_path) => true) {
  const paths = listFiles(dir, ".").filter(wanted);
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path), "latin1")]));
}

/** All that the SDK tells of a workspace, by the call that told it. */
export async function readWhole(acervo) {
  const told = {};
  async function each(name, list, show?) {
    const { items } = await list;
    told[`${name} count`] = items.length;
    if (!show) told[name] = items;
    else for (const item of items) told[`${name} ${item.ref ?? item.id}`] = await show(item);
    return items;
  }
  const brains = await each("brains", acervo.brains.list());
  const nouns = "memories facts actions tasks proposals notes conversations articles".split(" ");
  for (const { name } of brains) {
    const brain = acervo.brain(name);
    for (const noun of nouns) {
      const list = brain[noun].list({ limit: 100 });
      await each(`${name} ${noun}`, list, ({ ref }) => brain[noun].show(ref));
    }
  }
  await each("knowledge bases", acervo.kb.list());
  await each("history", acervo.history.list(), ({ ref }) => acervo.history.show(ref));
  await each("chats", acervo.chats.list(), ({ id }) => acervo.chats.show(id));
  const agent = "helper";
  await each("runs", acervo.runs.list({ agent }), ({ ref }) => acervo.runs.show(ref));
  await each("retired lessons", acervo.lessons.list({ agent, status: "retired" }));
  await each("calls", acervo.agents.log());
  await each("members", acervo.members.list());
  await each("tokens", acervo.tokens.list());
  told.agent = await acervo.agents.show(agent);
  told.agentSettings = await acervo.agents.settings({ agent });
  told.waiting = (await acervo.review.list()).items.map(({ ref }) => ref).sort();
  told.folders = (await acervo.brain("code").folders.list()).items.map(({ path }) => path);
  const { entities, relationships } = await acervo.graph.export();
  told.entities = entities.map(({ name }) => name).sort();
  told.relationships = relationships.map((tie) => `${tie.source} ${tie.type} ${tie.target}`).sort();
  told.mergedInto = (await acervo.entities.show("Postgres")).name;
  const extracted = await acervo.communities.list({ kind: "extracted" });
  told.reports = extracted.items.map(({ title }) => title);
  for (const key of ["person", "embeddings.provider", "chunking.size", "hooks.remind"]) {
    told[`setting ${key}`] = (await acervo.config.get(key)).value;
  }
  return JSON.parse(JSON.stringify(told).replaceAll(acervo.dir, "WORKSPACE"));
}
