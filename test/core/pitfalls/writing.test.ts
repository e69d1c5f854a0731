import { expect, test } from "vitest";
import { filesHolding, openWorkspace, readFile } from "../../support/workspace.js";

test("an edit of a name that nothing has changes nothing near it", async () => {
  const acervo = await openWorkspace();
  for (const kind of [acervo.memories, acervo.notes]) {
    const near = [];
    for (const title of ["Test A", "Test B"]) near.push(await kind.add({ title, text: title }));
    const files = () => near.map(({ path }) => readFile(acervo.dir, path));
    const before = files();
    for (const name of ["Test C", "test-c", "test"]) {
      await expect(kind.edit(name, { text: "x" })).rejects.toMatchObject({ code: "not_found" });
    }
    expect(files()).toEqual(before);
  }
});

test("two things said of one subject both stay in force", async () => {
  const acervo = await openWorkspace();
  const said = [
    ["Acme uses Postgres", { source: "Acme", type: "USES", target: "Postgres" }],
    ["Acme hired Kai", { source: "Acme", type: "HIRED", target: "Kai" }],
  ];
  for (const [text, relationship] of said) {
    await acervo.memories.add({ text, subject: "Acme", relationships: [relationship] });
    await acervo.facts.add({ text, subject: "Acme", type: "fact" });
  }
  const { hits } = await acervo.search({ query: "Acme" });
  expect(hits.map(({ status, text }) => `${status}: ${text}`).sort()).toEqual([
    "accepted: Acme hired Kai",
    "accepted: Acme uses Postgres",
    "confirmed: Acme hired Kai",
    "confirmed: Acme uses Postgres",
  ]);
});

test("no field of a record lets a secret through", async () => {
  const acervo = await openWorkspace();
  const bot = acervo.as("bot");
  const secret = "hunter2zq81xk4";
  // What a person writes loses only keys of a known shape.
  const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const word = `API_KEY=${secret}`;
  const evidence = [{ ref: `https://app:${secret}@example.com`, quote: word }];
  const claim = {
    text: word,
    title: word,
    subject: word,
    category: word,
    tags: [word],
    links: [`[[${word}]]`],
    entities: [{ name: word, type: word, description: word, aliases: [word] }],
    relationships: [{ source: word, target: word, type: word, description: word }],
    evidence,
  };
  const errand = { kind: word, reason: word, provider: word, account: word, target: word };
  const plain = await acervo.memories.add({ text: "Plain" });
  const replies = [
    await bot.memories.add(claim),
    await bot.agents.remember(claim),
    await bot.facts.add({ ...claim, type: "fact", project: word }),
    await bot.actions.propose({ ...errand, payload: [word], evidence }),
    await bot.forget(plain.ref, { reason: word }),
    await acervo.memories.edit(
      plain.ref,
      JSON.parse(JSON.stringify(claim).replaceAll(secret, key)),
    ),
  ];
  expect(replies.filter(({ redacted }) => !redacted)).toEqual([]);
  for (const hidden of [secret, key]) expect(filesHolding(acervo.dir, hidden)).toEqual([]);
});
