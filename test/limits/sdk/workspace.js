import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mock } from "node:test";
import { DatabaseSync } from "@photostructure/sqlite";
import { file, sparse } from "./samples.js";

const ROSTER = "workspace/team/roster.json";

/** Fills the roster with copies of a real token, since making each would flush the disk. */
async function copyToken(acervo, count, fields) {
  await acervo.tokens.create();
  const [token] = JSON.parse(readFileSync(ROSTER, "utf8")).credentials;
  const credentials = Array.from({ length: count }, (_, n) => ({
    ...token,
    ...fields,
    id: `t${n}`,
  }));
  file(ROSTER, JSON.stringify({ credentials }));
}

export const workspace = {
  async recordFileBytes({ acervo, limits, over, refused }) {
    await acervo.brains.create("made");
    const quote = "word ".repeat(limits.quoteLength / 5);
    const length = Math.ceil(over / quote.length) - 1;
    const evidence = Array.from({ length }, (_, n) => ({ ref: `https://example.com/${n}`, quote }));
    return refused(() => acervo.memories.add({ text: "a", evidence }));
  },

  async settingsBytes({ acervo, over, refused }) {
    sparse("workspace/acervo.yaml", over);
    const message = await refused(() => acervo.status());
    assert.match(message, /acervo\.yaml/);
    return message;
  },

  async runSteps({ acervo, limit, refused }) {
    const { ref, path } = await acervo.runs.start({ agent: "bot", title: "Count" });
    const steps = Array.from({ length: limit }, (_, n) => ({ number: n + 1, summary: "One" }));
    const stored = readFileSync(join("workspace", path), "utf8");
    file(
      join("workspace", path),
      stored.replace("---\n", `---\nsteps: ${JSON.stringify(steps)}\n`),
    );
    await acervo.sync();
    return refused(() => acervo.runs.step(ref, { summary: "One more" }));
  },

  async credentials({ acervo, limit, refused }) {
    await copyToken(acervo, limit - 1);
    await acervo.tokens.create();
    return refused(() => acervo.tokens.create(), "conflict");
  },

  async rosterBytes({ acervo, limit, refused }) {
    await copyToken(acervo, 1, { label: "a".repeat(limit - 300) });
    assert.equal((await acervo.tokens.list()).total, 1);
    return refused(() => acervo.members.invite("ana"), "conflict");
  },

  async lockWaitSeconds({ acervo, limit, refused }) {
    await acervo.memories.add({ text: "First" });
    const other = new DatabaseSync("workspace/.index/index.db");
    other.exec("BEGIN IMMEDIATE");
    const start = Date.now();
    let seconds = 0;
    const clock = mock.method(Date, "now", () => start + ++seconds * 1000);
    const message = await refused(() => acervo.memories.add({ text: "Second" }), "conflict");
    clock.mock.restore();
    other.close();
    assert.ok(seconds > limit && seconds < 2 * limit, `It waited ${seconds} seconds.`);
    return message;
  },
};
