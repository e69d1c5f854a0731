import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { harmless } from "../../../src/doors/cli/output.js";
import { readMessages } from "../../../src/doors/cli/read-messages.js";
import { commandLine } from "../../support/cli.js";
import { writeFile } from "../../support/workspace.js";

test.each([
  [["serch"], /Unknown command/, /Did you mean search/],
  [["memories"], /needs a command: add, list/, /acervo memories --help/],
  [["remember"], /Missing required argument/, /acervo remember --help/],
  [["remember", "two", "words"], /Too many arguments/, /quotes/],
  [["review", "accept", "abc"], /Too many arguments/, /^Did you mean --accept\?/],
  [["memories", "list", "--limit", "5x"], /whole number/, /memories list --help/],
  [["remember", "a", "--confidence", ""], /from 0 to 1/, /--help/],
  [["remember", "a", "--brain", "a", "--brain", "b"], /more than once/, /one brain/],
  [["remember", "a", "--relationship", "Acme"], /lacks a source/, /SOURCE:TYPE:TARGET/],
  [["actions", "propose", "a", "--reason", "b", "--payload", "{"], /--payload.*quotes/, /--help/],
  [["index", "chunks", "a", "--overlap", ""], /whole number, 0 or more/, /--help/],
  [["search", "--type", "decision"], /use --kind decision/, /--help/],
  [["import", "notes", "--max-pages", "3"], /--max-pages is for a website/, /Leave it out/],
  [["help", "serch"], /Unknown command/, /Did you mean search/],
  [["review", "--accept-all", "--reject-all"], /cannot be used with/, /--help/],
])("%j is invalid, and creates nothing", async (args, message, hint) => {
  const cli = commandLine();
  expect(await cli.failure(args)).toEqual({
    exit: 2,
    code: "invalid_input",
    message: expect.stringMatching(message),
    hint: expect.stringMatching(hint),
  });
  expect(existsSync(cli.dir)).toBe(false);
});

test("without --json an error goes to stderr with its hint", async () => {
  const { code, stdout, stderr } = await commandLine().run(["show", "memory:zzzzzzzz"]);
  expect([code, stdout]).toEqual([6, ""]);
  expect(stderr).toMatch(/^Error: .+\n.+\n$/);
});

test("help and the version are JSON too when that is asked for", async () => {
  const cli = commandLine();
  expect((await cli.json(["help", "facts", "add"])).help).toContain("--occurred");
  expect((await cli.json(["--version"])).version).toMatch(/^\d+\.\d+\.\d+/);
});

test("reading creates no workspace, and init does", async () => {
  const cli = commandLine();
  expect(await cli.text(["search", "anything"])).toContain("acervo remember");
  expect(existsSync(cli.dir)).toBe(false);
  await cli.text(["init", "work"]);
  expect(existsSync(join(cli.cwd, "work", "acervo.yaml"))).toBe(true);
});

test("text may come from stdin in any encoding, or start with a dash", async () => {
  const cli = commandLine();
  const input = Buffer.from("\ufeffCafé\r\nau lait\r\n", "utf16le");
  expect((await cli.json(["remember", "-"], { input })).text).toBe("Café\nau lait");
  const dashed = await cli.json(["remember", "- buy milk", "--title", "-5 degrees"]);
  expect(dashed).toMatchObject({ text: "- buy milk", title: "-5 degrees" });
});

test("input that is too large, binary or absent is refused", async () => {
  const cli = commandLine();
  const large = await cli.failure(["remember", "-"], { input: "x".repeat(5e6) });
  expect(large).toMatchObject({ exit: 2, message: expect.stringContaining("1 MB") });
  writeFile(cli.cwd, "a.png", Buffer.from([0x89, 0x50, 0, 0, 1, 2, 3]));
  expect((await cli.failure(["notes", "add", "--file", "a.png"])).message).toContain("not text");
  expect((await cli.failure(["notes", "add", "--file", "gone.md"])).exit).toBe(6);
});

test("large output passes whole through a pipe, and a closed pipe is no failure", async () => {
  const cli = commandLine();
  const text = `${"A line of a long note.\n".repeat(20_000)}The end.`;
  const { ref } = await cli.json(["notes", "add", "Long", "-"], { input: text });
  expect((await cli.json(["show", ref])).text).toBe(text);
  const child = cli.start(["show", ref]);
  let stderr = "";
  child.stderr.on("data", (data) => {
    stderr += data;
  });
  child.stdout.once("data", () => child.stdout.destroy());
  expect([(await once(child, "close"))[0], stderr]).toEqual([0, ""]);
});

test("stored text cannot send control sequences", async () => {
  const cli = commandLine();
  await cli.text(["init", cli.dir]);
  const body = "gadget \x1b[31mred\x1b]0;title\x07 \x9b2J and plain words after it";
  writeFile(cli.dir, "brains/default/notes/gadget.md", body);
  const [{ ref }] = (await cli.json(["notes", "list"])).items;
  for (const args of [
    ["show", ref],
    ["search", "gadget"],
    ["--json", "show", ref],
  ]) {
    const printed = await cli.text(args);
    expect(printed).toContain("plain words");
    expect(printed).not.toMatch(/[^\P{Cc}\n]/u);
  }
});

test("no control character survives in any text", () => {
  const isHarmless = (text) => !/[^\P{Cc}\n\t]/u.test(harmless(text));
  fc.assert(fc.property(fc.string({ unit: "binary-ascii" }), isHarmless), { seed: 1 });
});

test("messages read the same from JSON, an object and JSON Lines", () => {
  const message = fc.record({ speaker: fc.string(), text: fc.string() }, { noNullPrototype: true });
  const readsAlike = (messages) => {
    const forms = [
      JSON.stringify(messages, null, 2),
      JSON.stringify({ messages }, null, 2),
      messages.map((one) => JSON.stringify(one)).join("\n\n"),
    ];
    for (const form of forms) expect(readMessages(form).messages).toEqual(messages);
  };
  fc.assert(fc.property(fc.array(message, { minLength: 1 }), readsAlike), { seed: 1 });
  expect(() => readMessages('{"text":"a"}\n{"text":')).toThrow("Line 2");
});
