import { describe, expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { filesHolding, openWorkspace, readFile, writeFile } from "../support/workspace.js";

const said = (text, more = {}) => ({ speaker: "Kai", text, ...more });
const textsOf = ({ messages }) => messages.map(({ text }) => text);

test("every message that is added on the command line is kept", async () => {
  const cli = commandLine();
  const add = ["conversations", "add", "c", "--speaker", "Kai", "--text"];
  for (const text of ["yes", "yes", "no", "yes"]) await cli.text([...add, text]);
  await cli.text([...add, "Monday", "--message-id", "m1"]);
  await cli.text([...add, "Monday", "--message-id", "m1"]);
  expect(await cli.failure([...add, "Friday", "--message-id", "m1"])).toMatchObject({
    code: "conflict",
    message: expect.stringContaining('"m1"'),
  });
  const shown = await cli.json(["conversations", "show", "c"]);
  expect(textsOf(shown)).toEqual(["yes", "yes", "no", "yes", "Monday"]);
});

describe.each([
  ["conversations", {}],
  ["history", { app: "bot" }],
])("%s.add", (group, fields) => {
  async function conversation() {
    const acervo = await openWorkspace({ watch: false });
    let ref = "";
    async function add(messages, more = {}) {
      const saved = await acervo[group].add({ ...fields, id: "c", messages, ...more });
      ref = saved.ref;
      return saved;
    }
    const stored = () => acervo[group].show(ref);
    return { acervo, add, stored };
  }

  test.each([{}, { at: "2026-03-16" }])(
    "keeps a word that is said again, with %j",
    async (more) => {
      const { add, stored } = await conversation();
      for (const text of ["yes", "no", "yes", "yes"]) {
        expect((await add([said(text, more)])).added).toBe(1);
      }
      expect(textsOf(await stored())).toEqual(["yes", "no", "yes", "yes"]);
      expect(new Set((await stored()).messages.map(({ id }) => id)).size).toBe(4);
    },
  );

  test("adds only what is new in a transcript that is sent again", async () => {
    const { add, stored } = await conversation();
    const calls = ["a", "a", "a b a", "a b a", "a b", "a c", "a c", "a c d", "a b a a c d e"];
    const added = [];
    for (const call of calls)
      added.push((await add(call.split(" ").map((one) => said(one)))).added);
    expect(added).toEqual([1, 0, 2, 0, 0, 2, 0, 1, 1]);
    expect(textsOf(await stored()).join(" ")).toBe("a b a a c d e");
  });

  test("knows a message by its time", async () => {
    const { add } = await conversation();
    const at = (minute) => [said("yes", { at: `2026-03-16T09:${minute}Z` })];
    for (const minute of [10, 11]) expect((await add(at(minute))).added).toBe(1);
    for (const minute of [10, 11]) expect((await add(at(minute))).added).toBe(0);
  });

  test("refuses an id with other words, and then stores nothing of the call", async () => {
    const { add, stored } = await conversation();
    await add([said("Monday", { id: "1" })], { title: "Plans" });
    for (const clash of [
      said("Friday", { id: "1" }),
      said("Monday or Friday", { id: "1" }),
      said("Monday", { id: "1", speaker: "Lu" }),
      said("Other", { id: "2" }),
    ]) {
      const call = add([said("New", { id: "2" }), clash], { title: "Changed" });
      await expect(call).rejects.toMatchObject({ code: "conflict" });
    }
    expect(await stored()).toMatchObject({ title: "Plans", messages: [{ text: "Monday" }] });
    const retitled = await add([said("Monday", { id: "1" })], { title: "Changed" });
    expect(retitled).toMatchObject({ title: "Changed", added: 0 });
  });

  test("redacts a transcript, and knows a message that other rules once redacted", async () => {
    const { acervo, add } = await conversation();
    const messages = [
      said("DB_PASSWORD=Xk9mP2vL8qR", { id: 1 }),
      said("It is Tuesday.", { id: 2 }),
    ];
    const { path } = await add(messages);
    expect(filesHolding(acervo.dir, "Xk9mP2vL8qR")).toEqual([]);
    writeFile(acervo.dir, path, readFile(acervo.dir, path).replace("Tuesday", "[redacted]"));
    await acervo.sync();
    expect((await add(messages)).added).toBe(0);
  });
});
