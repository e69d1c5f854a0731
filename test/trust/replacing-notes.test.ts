import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { join as invite } from "../admin/team/people.js";
import { docx, paragraph } from "../content/import/documents.js";
import { commandLine } from "../support/cli.js";
import { databaseEnv } from "../support/database.js";
import { startServer } from "../support/server.js";
import { filesHolding, openWorkspace, tempFolder, writeFile } from "../support/workspace.js";

const entry = join(import.meta.dirname, "../../dist/acervo.cjs");

const file = (name, content) => [new File([content], name)];
const at = (path, text) => ({ path, file: new File([text], "file") });
const textsOf = ({ items }) => items.map(({ text }) => text).sort();

function folderOf(files, name = "Acme") {
  const folder = join(tempFolder(), name);
  for (const [path, content] of Object.entries(files)) writeFile(folder, path, content);
  return folder;
}

test("the next upload of a name is kept beside the first when nobody is asked", async () => {
  const server = await startServer();
  const invoice = async (month) => file("Invoice.docx", await docx(paragraph(month)));
  await server.api.upload(await invoice("January"));
  expect(await server.api.upload(await invoice("February"))).toMatchObject({
    imported: 1,
    updated: 0,
    similar: [{ path: "Invoice.docx", title: "Invoice", outcome: "kept-both" }],
  });
  for (const month of ["January", "February"]) {
    expect(await server.api.upload(await invoice(month))).toMatchObject({ unchanged: 1 });
  }
  expect(textsOf(await server.api.notes.list())).toEqual(["February", "January"]);
});

test("two members' files of one name are two notes, and a replacement has its own author", async () => {
  const server = await startServer();
  const [ana, bo] = [await invite(server, "Ana"), await invite(server, "Bo")];
  const authors = async () =>
    Object.fromEntries((await bo.notes.list()).items.map(({ text, author }) => [text, author]));
  await ana.upload(file("notes.md", "Hers"));
  await bo.upload(file("notes.md", "His"));
  expect(await authors()).toEqual({ Hers: "person:Ana", His: "person:Bo" });

  const hers = (await bo.notes.list()).items.find(({ text }) => text === "Hers");
  await bo.upload(file("notes.md", "Theirs"), { replace: [hers.ref] });
  expect(await authors()).toEqual({ Theirs: "person:Bo", His: "person:Bo" });
  const { items } = await ana.notes.versions(hers.ref);
  expect(items).toMatchObject([{ text: "Hers", author: "person:Ana", replacedBy: "person:Bo" }]);
  await ana.notes.restore(hers.ref, items[0].id);
  expect(await authors()).toEqual({ Hers: "person:Ana", His: "person:Bo" });
  expect(textsOf(await ana.notes.versions(hers.ref))).toEqual(["Hers", "Theirs"]);
});

test("a newer file from an imported folder is a question, even after a move or a new title", async () => {
  const { api, cli } = await startServer();
  const folder = folderOf({ "plan.md": "Old plan", "sub/cost.md": "Old cost", "a.md": "Same" });
  await cli.json(["import", folder]);
  const refOf = async (title) => (await api.notes.list()).items.find((n) => n.title === title).ref;
  const [plan, cost] = [await refOf("plan"), await refOf("cost")];
  await api.notes.move(plan, { category: "done" });
  await api.notes.edit(cost, { title: "Budget", tags: ["money"] });

  const files = [at("plan.md", "New plan"), at("cost.md", "New cost"), at("a.md", "Same")];
  const asked = await api.upload(files, { onSimilar: "ask" });
  expect(asked).toMatchObject({ imported: 0, unchanged: 1, skipped: [] });
  expect(asked.similar).toMatchObject([
    { path: "cost.md", ref: cost, title: "Budget", edited: true, outcome: "waiting" },
    { path: "plan.md", ref: plan, place: "default/done", edited: false, outcome: "waiting" },
  ]);
  expect(await api.upload(files, { replace: [plan, cost] })).toMatchObject({ updated: 2 });
  expect(await api.notes.show(cost)).toMatchObject({
    title: "Budget",
    tags: ["money"],
    text: "New cost",
  });
  expect(await api.upload(files, { onSimilar: "ask" })).toMatchObject({ unchanged: 3 });
  // The folder still holds the older files, and must not bring them back.
  await cli.json(["import", folder]);
  expect(textsOf(await api.notes.list())).toEqual(["New cost", "New plan", "Same"]);
});

test("files of one name in different folders are no question", async () => {
  const { api } = await startServer();
  await api.upload([at("Acme/README.md", "One"), at("Acme/a/README.md", "Two")]);
  const report = await api.upload([at("Globex/README.md", "Three")], { onSimilar: "ask" });
  expect(report.imported).toBe(1);
  expect(report.similar).toBeUndefined();
});

test("when both are kept, each shows its own picture", async () => {
  const { api, request } = await startServer();
  const report = (chart) => [
    at("Q/report.md", "![](chart.png) ![[chart.png]]"),
    at("Q/chart.png", chart),
  ];
  for (const chart of ["first", "second"]) await api.upload(report(chart));
  expect(await api.upload(report("second"))).toMatchObject({ imported: 0, unchanged: 1 });
  const pictures = [];
  for (const { ref, text } of (await api.notes.list()).items) {
    for (const link of text.match(/chart[^)\]]*/g)) {
      pictures.push(await (await request(`/api/attachments/${ref}?link=${link}`)).text());
    }
  }
  expect(pictures.sort()).toEqual(["first", "first", "second", "second"]);
});

test("an edited note and its changed source can be settled either way", async () => {
  const acervo = await openWorkspace();
  const folder = folderOf({ "a.md": "A", "b.md": "B" });
  await acervo.import(folder);
  const notes = (await acervo.notes.list()).items;
  for (const { ref, text } of notes) await acervo.notes.edit(ref, { text: `My ${text}` });
  for (const name of ["a", "b"]) writeFile(folder, `${name}.md`, `New ${name}`);
  const { similar, skipped } = await acervo.import(folder);
  expect(skipped).toHaveLength(2);
  await acervo.import(folder, { onSimilar: "keep-both", replace: [similar[0].ref] });
  expect(textsOf(await acervo.notes.versions(similar[0].ref))).toEqual(["My A"]);
  writeFile(folder, "b.md", "Newer b");
  expect(await acervo.import(folder)).toMatchObject({ updated: 1, unchanged: 1, skipped: [] });
  expect(textsOf(await acervo.notes.list())).toEqual(["My B", "New a", "Newer b"]);
});

test("a note is replaced with a file of any name, and its text comes back", async () => {
  const cli = commandLine();
  const { ref } = await cli.json(["notes", "add", "Plan", "Typed by hand"]);
  const folder = folderOf({ "plan-v2.md": "From the file", "other.md": "Other" });
  expect(await cli.failure(["notes", "replace", ref, folder])).toMatchObject({
    code: "invalid_input",
  });
  await cli.text(["notes", "replace", ref, join(folder, "plan-v2.md")]);
  expect((await cli.json(["notes", "list"])).items).toMatchObject([
    { ref, title: "Plan", text: "From the file" },
  ]);
  expect(await cli.text(["notes", "versions", ref])).toContain("Typed by hand");
  const [{ id }] = (await cli.json(["notes", "versions", ref])).items;
  expect(await cli.json(["notes", "restore", ref, id])).toMatchObject({ text: "Typed by hand" });
  await cli.text(["notes", "remove-version", ref, id]);
  expect(textsOf(await cli.json(["notes", "versions", ref]))).toEqual(["From the file"]);
  expect(await cli.failure(["notes", "restore", ref, id])).toMatchObject({ code: "not_found" });
});

test("what a second import removes is kept out of search, follows its note, and goes with it", async () => {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme");
  const folder = folderOf({ "a.md": "Zanzibar" });
  await acervo.import(folder);
  writeFile(folder, "a.md", "Oslo");
  await acervo.import(folder);
  const [{ ref }] = (await acervo.notes.list()).items;
  await acervo.notes.move(ref, { brain: "acme" });
  expect(textsOf(await acervo.notes.versions(ref))).toEqual(["Zanzibar"]);
  expect((await acervo.search({ query: "Zanzibar" })).hits).toEqual([]);
  await expect(acervo.as("scout").notes.versions(ref)).rejects.toMatchObject({
    code: "not_permitted",
  });
  await acervo.notes.remove(ref);
  expect(filesHolding(acervo.dir, "Zanzibar")).toEqual([]);
});

test("what a second crawl removes comes back as a draft", async () => {
  let days = 30;
  const site = createServer(({ url }, reply) => {
    reply.writeHead(url === "/" ? 200 : 404, { "content-type": "text/html" });
    reply.end(`<title>Refunds</title><p>Within ${days} days</p>`);
  });
  await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void site.close());
  const acervo = await openWorkspace();
  await acervo.kb.create("handbook");
  const crawl = () => acervo.kb.crawl("handbook", `http://127.0.0.1:${site.address().port}/`);
  await crawl();
  days = 14;
  await crawl();
  const [{ ref }] = (await acervo.articles.list()).items;
  const [{ id }] = (await acervo.articles.versions(ref)).items;
  await acervo.articles.restore(ref, id);
  expect(await acervo.articles.show(ref)).toMatchObject({
    text: "Within 30 days",
    published: { text: "Within 14 days" },
  });
});

test.runIf(process.platform === "linux")("at a terminal, the import asks", async () => {
  const cli = commandLine();
  await cli.json(["import", folderOf({ "plan.md": "Old" })]);
  const newer = join(folderOf({ "plan.md": "New" }, "Downloads"), "plan.md");
  const command = [process.execPath, entry, "import", newer].map((word) => `'${word}'`).join(" ");
  const env = { ...process.env, HOME: cli.home, ACERVO_EMBEDDINGS: "off", ...databaseEnv(cli.dir) };
  const child = spawn("script", ["-qec", `stty cols 200 rows 50; ${command}`, "/dev/null"], {
    cwd: cli.cwd,
    env,
  });
  onTestFinished(() => void child.kill());
  let screen = "";
  child.stdout.on("data", (text) => {
    screen += text;
  });
  await expect.poll(() => screen).toContain('plan.md may be a newer version of "plan"');
  child.stdin.write("\x1b[B");
  await expect.poll(() => screen).toContain("earlier version");
  child.stdin.write("\r");
  await expect.poll(() => screen).toContain("1 updated");
  expect(textsOf(await cli.json(["notes", "list"]))).toEqual(["New"]);
});

test.runIf(process.platform === "linux")("I.png and i.png are two pictures", async () => {
  const acervo = await openWorkspace();
  const text = "![](I.png) ![](i.png) ![[I.png]] ![[i.png]]";
  const folder = folderOf({ "a.md": text, "I.png": "upper", "i.png": "lower" });
  expect(await acervo.import(folder)).toMatchObject({ attachments: 2, skipped: [] });
  const [note] = (await acervo.notes.list()).items;
  const links = [...note.text.matchAll(/\]\((\S+)\)|\[\[(.+?)\]\]/g)].map((m) => m[1] ?? m[2]);
  const files = await Promise.all(links.map((link) => acervo.attachment(note.ref, link)));
  const contents = files.map(({ bytes }) => Buffer.from(bytes).toString());
  expect(contents).toEqual(["upper", "lower", "upper", "lower"]);
  expect(new Set(files.map(({ name }) => name.toLowerCase())).size).toBe(2);
});

test("an agent's edit of the text leaves the title and tags that a person gave since", async () => {
  const acervo = await openWorkspace();
  const { ref } = await acervo.notes.add({ title: "Plan", text: "One" });
  const proposed = await acervo.as("scout").notes.edit(ref, { text: "Two" });
  await acervo.notes.edit(ref, { title: "Roadmap", tags: ["q1"] });
  await acervo.notes.confirm(proposed.ref);
  expect(await acervo.notes.show(ref)).toMatchObject({
    title: "Roadmap",
    tags: ["q1"],
    text: "Two",
  });
});

test("an article that changed since it was read is not published", async () => {
  const acervo = await openWorkspace();
  await acervo.kb.create("handbook");
  const { ref, text } = await acervo.articles.add({ title: "Refunds", text: "30 days" });
  await acervo.articles.edit(ref, { text: "3 days" });
  await expect(acervo.articles.publish(ref, { base: { text } })).rejects.toMatchObject({
    code: "conflict",
  });
  expect((await acervo.articles.show(ref)).status).toBe("draft");
});

test("a refused change to a knowledge base saves none of its fields", async () => {
  const { api } = await startServer();
  const { name } = await api.kb.create("mine", { personal: true });
  const edit = api.kb.edit(name, { publishOnSave: true, writers: "admins" });
  await expect(edit).rejects.toMatchObject({ code: "invalid_input" });
  expect((await api.kb.show(name)).publishOnSave).toBe(false);
});
