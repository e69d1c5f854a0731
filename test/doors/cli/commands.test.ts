import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { writeFile } from "../../support/workspace.js";

const AGENT = ["--as", "scout"];

test("a memory keeps its flags, and a repeat or a secret is reported", async () => {
  const cli = commandLine();
  const memory = await cli.json([
    ...["remember", "Acme chose Postgres", "--tag", "db", "--tag", "acme", "--confidence", "0.9"],
    ...["--entity", "Acme:ORGANIZATION:Client: retail", "--entity", '{"name":"Postgres"}'],
    ...["--relationship", "Acme:CHOSE:Postgres", "--category", "work/acme"],
  ]);
  expect(memory).toMatchObject({
    status: "confirmed",
    tags: ["db", "acme"],
    confidence: 0.9,
    entities: [{ name: "Acme", description: "Client: retail" }, { name: "Postgres" }],
    relationships: [{ source: "Acme", type: "CHOSE", target: "Postgres" }],
  });
  expect(await cli.text(["remember", "Acme chose Postgres"])).toContain("Already there");
  const secret = "Connect to postgres://kai:hunter2hunter2@db.example/app";
  expect(await cli.text(["remember", secret])).toContain("Redacted 1 secret");
  expect(await cli.text(["memories", "list", "--limit", "1"])).toContain("Showing 1 of 2");
  const edited = await cli.json(["memories", "edit", memory.ref, "Acme chose Postgres 16"]);
  expect(edited).toMatchObject({ text: "Acme chose Postgres 16", tags: ["db", "acme"] });
  const top = await cli.json(["communities", "list", "--level", "0"]);
  expect(top.items).toMatchObject([{ title: "work" }]);
  const { hits } = await cli.json(["recall", "--category", "work/**", "--tag", "db"]);
  expect(hits.map((hit) => hit.ref)).toEqual([memory.ref]);
});

test("an agent proposes, review opens the evidence, and a person decides", async () => {
  const cli = commandLine();
  const note = await cli.json(["notes", "add", "Call", "Kai said that Fridays suit him best."]);
  const evidence = ["--evidence", note.ref, "--quote", "Fridays suit him"];
  const { ref } = await cli.json(["remember", "Kai meets on Fridays", ...evidence, ...AGENT]);
  const env = { ACERVO_AGENT: "scout" };
  expect((await cli.failure(["memories", "confirm", ref], { env })).exit).toBe(5);
  expect(await cli.text(["memories", "search", "Fridays", ...AGENT])).toContain("[unreviewed]");
  expect(await cli.text(["review"])).toContain("Kai said that »Fridays suit him« best.");

  const { code, stdout } = await cli.run(["review", "--accept", ref, "zzzzzzzz", "--json"]);
  expect(code).toBe(6);
  expect(JSON.parse(stdout)).toMatchObject({
    items: [{ ref, status: "confirmed" }],
    failed: [{ ref: "zzzzzzzz" }],
  });
  await cli.text(["notes", "edit", note.ref, "--text", "Kai has left."]);
  expect(await cli.text(["memories", "search", "Fridays"])).toContain("[evidence changed]");
  expect(await cli.text(["links", note.ref])).toContain(ref);
});

test("deciding in bulk keeps to its filters", async () => {
  const cli = commandLine();
  const fact = await cli.json(["facts", "add", "We ship in May", "--type", "decision", ...AGENT]);
  const action = await cli.json(["actions", "propose", "email", "--reason", "Tell Kai", ...AGENT]);
  const decided = await cli.json(["review", "--accept-all", "--type", "fact"]);
  expect(decided.items).toMatchObject([{ ref: fact.ref, status: "accepted" }]);
  const { task } = await cli.json(["actions", "approve", action.ref]);
  expect((await cli.json(["tasks", "done", task])).status).toBe("done");
  const proposal = await cli.json(["forget", fact.ref, "--reason", "Wrong", ...AGENT]);
  expect(await cli.text(["review"])).toContain(`Would remove ${fact.ref}`);
  await cli.text(["proposals", "apply", "--accept", proposal.ref]);
  expect((await cli.json(["facts", "list"])).total).toBe(0);
});

test("records move between brains, and deleting one needs --yes from a person", async () => {
  const cli = commandLine();
  await cli.text(["brains", "create", "acme", "--description", "One client"]);
  const { ref } = await cli.json(["remember", "Invoices go out monthly"]);
  expect((await cli.json(["memories", "move", ref, "--to", "acme"])).brain).toBe("acme");
  const both = await cli.json(["--brain", "default", "search", "invoices", "--brain", "acme"]);
  expect(both.hits).toMatchObject([{ ref, brain: "acme" }]);
  const trusting = await cli.json(["brains", "trust", "scout", "--brain", "acme"]);
  expect(trusting).toMatchObject({ name: "acme", trusted: ["scout"] });
  expect((await cli.failure(["brains", "delete", "acme", ...AGENT])).exit).toBe(5);
  const unasked = await cli.failure(["brains", "delete", "acme"]);
  expect(unasked).toMatchObject({ exit: 2, message: expect.stringContaining("--yes") });
  expect((await cli.json(["brains", "delete", "acme", "-y"])).removed).toBe(true);
});

test("messages come from a file, stdin or flags", async () => {
  const cli = commandLine();
  const first = { id: "m1", speaker: "Kai", at: "2026-05-08T13:56:00Z", text: "Fridays are best." };
  writeFile(cli.cwd, "chat.json", JSON.stringify({ id: "s1", messages: [first] }));
  const add = ["conversations", "add"];
  expect((await cli.json([...add, "chat.json"])).added).toBe(1);
  const input = `${JSON.stringify(first)}\n{"id":"m2","role":"Mel","content":"Agreed."}\n`;
  expect((await cli.json([...add, "s1"], { input })).added).toBe(1);
  await cli.text([...add, "s1", "--speaker", "Kai", "--text", "See you."]);
  expect(await cli.text(["conversations", "show", "s1"])).toMatch(/Mel: Agreed.\n.*Kai: See you./);
});

test("settings change, and doctor fails on a file that it cannot read", async () => {
  const cli = commandLine();
  await cli.text(["config", "set", "person", "kai"]);
  expect(await cli.text(["config"])).toMatch(/person +kai/);
  expect(await cli.text(["doctor"])).toContain("No check failed");
  writeFile(cli.dir, "acervo.yaml", "person: [");
  expect((await cli.run(["doctor"])).code).toBe(3);
});

test("an imported note is found by meaning, with a percentage", async () => {
  const cli = commandLine({ vectors: true });
  writeFile(cli.cwd, "vault/pets.md", "Our puppy must see the veterinarian on Tuesday.");
  writeFile(cli.cwd, "vault/tax.md", "Quarterly invoices are filed by the accountant.");
  expect(await cli.json(["import", "vault"])).toMatchObject({ imported: 2, skipped: [] });
  const printed = await cli.text(["search", "dog doctor appointment", "--limit", "1"]);
  expect(printed).toMatch(/^\d{4}-\d\d-\d\d +default +note:\S+ +\d+%\n[\s\S]*puppy/);
});

test("a brain shows who may write in it, and a name that no member has is warned of", async () => {
  const cli = commandLine();
  await cli.text(["members", "invite", "Ana"]);
  const rights = ["--writers", "ana,Zed", "--reviewers", "admins"];
  const { stdout, stderr } = await cli.run(["brains", "create", "acme", ...rights]);
  expect(stdout).toMatch(/writers +ana, Zed, admins\nreviewers +admins\n/);
  expect(stderr.match(/No member is called "\w+"/g)).toEqual(['No member is called "Zed"']);
});

test("a rejected fact is not said to replace another", async () => {
  const cli = commandLine();
  const add = ["facts", "add", "--type", "decision"];
  const old = await cli.json([...add, "The budget is 10k"]);
  const { ref } = await cli.json([...add, "It is 20k", "--supersedes", old.ref, "--as", "bot"]);
  expect(await cli.text(["facts", "reject", ref])).not.toContain("replaces");
});
