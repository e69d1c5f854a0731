import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inProcess } from "../../core/processes.js";
import { onPostgres } from "../../support/database.js";
import { openWorkspace, readFile, versionOf, writeFile } from "../../support/workspace.js";

const said = (count, from = 0) =>
  Array.from({ length: count }, (_, n) => ({
    speaker: "Kai",
    text: `${"crate ".repeat(40)}${from + n}`,
  }));

const saidIn = async (acervo, ref) =>
  (await acervo.show(ref)).messages.map(({ id, speaker, text }) => ({ id, speaker, text }));

test("messages that are appended are stored and indexed as if the whole file had been written", async () => {
  const acervo = await openWorkspace();
  const message = fc.record(
    {
      speaker: fc.constantFrom("Kai", "Zoë · B"),
      text: fc.constantFrom(
        "yes",
        "no",
        " ## a · b · c\r\n",
        "日本語",
        "",
        "<<<<<<< mine",
        "x ".repeat(5000),
      ),
      id: fc.constantFrom("a", "b"),
      at: fc.constant("2026-03-16T09:30Z"),
    },
    { requiredKeys: ["speaker", "text"] },
  );
  const calls = fc.array(fc.array(message, { minLength: 1, maxLength: 3 }), {
    minLength: 8,
    maxLength: 8,
  });
  for (const [n, sample] of fc.sample(calls, { seed: 18, numRuns: 6 }).entries()) {
    const outcome = (input) =>
      acervo.conversations.add(input).then(
        ({ added }) => added,
        ({ code }) => code,
      );
    const [appended, rewritten] = [`appended${n}`, `rewritten${n}`];
    for (const id of [appended, rewritten]) await outcome({ id, messages: said(80) });
    for (const [step, messages] of sample.entries()) {
      // A new title has the whole file written.
      const whole = await outcome({ id: rewritten, title: `Step ${step}`, messages });
      expect(await outcome({ id: appended, messages })).toBe(whole);
    }
    expect(await saidIn(acervo, `conversation:${appended}`)).toEqual(
      await saidIn(acervo, `conversation:${rewritten}`),
    );
  }
  const answers = async () => [
    await acervo.conversations.list(),
    await acervo.search({ query: "yes 日本語", limit: 100 }),
  ];
  const before = await answers();
  await acervo.sync({ rebuild: true });
  expect(await answers()).toEqual(before);
});

test.skipIf(onPostgres)(
  "a long conversation's file is not replaced, in a brain or in the history",
  async () => {
    const acervo = await openWorkspace();
    const adders = [
      (messages) => acervo.conversations.add({ id: "c", messages }),
      (messages) => acervo.as("bot").conversations.add({ id: "own", messages }),
      (messages) => acervo.history.add({ app: "mine", id: "c", messages }),
    ];
    for (const add of adders) {
      const { path } = await add(said(20));
      const version = versionOf(acervo.dir, path);
      expect(await add(said(1, 20))).toMatchObject({ added: 1, messageCount: 21 });
      expect(await add(said(21))).toMatchObject({ added: 0 });
      expect(versionOf(acervo.dir, path)).toBe(version);
    }
    const refused = acervo.as("bot").conversations.add({ id: "c", messages: said(1, 99) });
    await expect(refused).rejects.toMatchObject({ code: "not_permitted" });
  },
);

test("a file that was saved with other line ends keeps them", async () => {
  const acervo = await openWorkspace();
  const { path } = await acervo.conversations.add({ id: "c", messages: said(20) });
  writeFile(acervo.dir, path, readFile(acervo.dir, path).replaceAll("\n", "\r\n"));
  await acervo.conversations.add({ id: "c", messages: said(1, 20) });
  expect(readFile(acervo.dir, path)).not.toMatch(/[^\r]\n/);
});

test.skipIf(onPostgres).each([
  ["left as it is", () => {}, 21],
  [
    "added to by hand",
    (file) => appendFileSync(file, "\n\n## Ana · 2026-03-16T09:30Z · hand\n\nBy hand\n"),
    23,
  ],
  [
    "edited by hand",
    (file) =>
      writeFileSync(file, readFileSync(file, "utf8").replace("id: c", "id: c\ntitle: Mine")),
    22,
  ],
])(
  "an append that was killed half written is finished, with the file %s",
  async (_, edit, count) => {
    const acervo = await openWorkspace();
    const { ref, path } = await acervo.conversations.add({ id: "c", messages: said(20) });
    const { end } = await inProcess(
      { dir: acervo.dir },
      `const write = fs.writeSync;
     fs.writeSync = (file, bytes, from, length, at) => {
       if (!(at > 1000)) return write(file, bytes, from, length, at);
       write(file, bytes, from, length - 5, at);
       process.kill(process.pid, "SIGKILL");
     };
     syncBuiltinESMExports();
     await acervo.conversations.add({ id: "c", messages: [{ speaker: "Kai", text: "The last words" }] });`,
    );
    expect(end).toBe("SIGKILL");
    edit(join(acervo.dir, path));
    const messages = await saidIn(await openWorkspace({ dir: acervo.dir }), ref);
    expect(messages.slice(0, 20)).toMatchObject(said(20));
    expect([messages.length, messages.at(-1).text]).toEqual([count, "The last words"]);
  },
);
