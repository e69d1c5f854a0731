import { describe, expect, it } from "vitest";
import { commandLine } from "../../support/cli.js";
import {
  filesHolding,
  loseIndex,
  openWorkspace,
  readFile,
  removeFile,
  repository,
  tempFolder,
  writeFile,
} from "../../support/workspace.js";

const found = async (acervo, query) => (await acervo.search({ query })).hits.map((hit) => hit.text);

async function handbook(settings = {}) {
  const acervo = await openWorkspace();
  await acervo.kb.create("handbook", settings);
  const article = await acervo.articles.add({ title: "Refunds", text: "Ask the walrus." });
  return { acervo, ...article };
}

describe("articles", () => {
  it("keeps a new article from search and agents until it is published", async () => {
    const { acervo, ref, status } = await handbook();
    expect(status).toBe("draft");
    expect(await found(acervo, "walrus")).toEqual([]);
    await expect(acervo.as("bot").show(ref)).rejects.toMatchObject({ code: "not_found" });
    expect(await acervo.articles.publish(ref)).toMatchObject({ ref, status: "published" });
    expect(await found(acervo.as("bot"), "walrus")).toEqual(["Ask the walrus."]);
  });

  it("serves the published version until the next publish, even from a new index", async () => {
    const { acervo: first, ref } = await handbook();
    await first.articles.publish(ref);
    await first.articles.edit(ref, { text: "Ask the heron." });
    expect(await first.articles.edit(ref, { title: "Returns" })).toMatchObject({
      title: "Returns",
      text: "Ask the heron.",
      hasDraft: true,
      published: { title: "Refunds", text: "Ask the walrus." },
    });
    await first.close();
    await loseIndex(first.dir);
    const acervo = await openWorkspace({ dir: first.dir });
    expect(await found(acervo, "walrus heron")).toEqual(["Ask the walrus."]);
    const bot = acervo.as("bot");
    const seen = [
      bot.show(ref),
      bot.articles.show(ref),
      bot.articles.list(),
      bot.index.chunks(ref),
    ];
    expect(JSON.stringify(await Promise.all(seen))).not.toMatch(/heron|Returns/);
    await acervo.articles.publish(ref);
    expect(await found(acervo, "walrus heron")).toEqual(["Ask the heron."]);
    expect(filesHolding(acervo.dir, "walrus")).toEqual([]);
  });

  it("publishes on save, from an editor too, and keeps that when switched off", async () => {
    const { acervo, ref, path } = await handbook();
    await acervo.kb.edit("handbook", { publishOnSave: true });
    expect(await found(acervo, "walrus")).toEqual(["Ask the walrus."]);
    await acervo.articles.edit(ref, { text: "Ask the heron." });
    expect(await found(acervo, "walrus heron")).toEqual(["Ask the heron."]);
    writeFile(acervo.dir, path, readFile(acervo.dir, path).replace("heron", "otter"));
    await acervo.sync();
    expect(await found(acervo, "heron otter")).toEqual(["Ask the otter."]);
    await acervo.kb.edit("handbook", { publishOnSave: false });
    await acervo.articles.edit(ref, { text: "Ask the stoat." });
    expect(await found(acervo, "heron otter stoat")).toEqual(["Ask the otter."]);
  });

  it("keeps a file written by hand published when it is renamed or moved", async () => {
    const { acervo } = await handbook();
    const path = "brains/handbook/articles/own.md";
    writeFile(acervo.dir, path, "Ask the otter.\r\n");
    const { items } = await acervo.articles.publishAll();
    const { ref } = items.find((item) => item.title === "own");
    writeFile(acervo.dir, path.replace("own", "renamed"), readFile(acervo.dir, path));
    removeFile(acervo.dir, path);
    await acervo.sync();
    await acervo.articles.edit(ref, { text: "Ask the stoat." });
    await acervo.kb.create("other");
    await acervo.move(ref, { brain: "other" });
    expect(await found(acervo, "otter stoat")).toEqual(["Ask the otter."]);
  });

  it("moves an article that was published by being saved in an editor", async () => {
    const { acervo } = await handbook({ publishOnSave: true });
    const path = "brains/handbook/articles/own.md";
    writeFile(acervo.dir, path, "Ask the otter.");
    await acervo.sync();
    await acervo.kb.create("other");
    const moved = await acervo.move((await acervo.show(path)).ref, { brain: "other" });
    expect(moved).toMatchObject({ brain: "other", status: "published" });
    expect(await found(acervo, "otter")).toEqual(["Ask the otter."]);
  });

  it("removes both versions, and stores no secret in either", async () => {
    const { acervo, ref } = await handbook();
    const secret = `ghp_${"a1B2c3".repeat(6)}`;
    const edit = { text: `Tell the walrus ${secret}`, publish: true };
    expect(await acervo.articles.edit(ref, edit)).toMatchObject({ redacted: 1 });
    expect(filesHolding(acervo.dir, secret)).toEqual([]);
    await acervo.articles.edit(ref, { text: "Another walrus." });
    await acervo.articles.remove(ref);
    expect(filesHolding(acervo.dir, "walrus")).toEqual([]);
  });

  it("lets no agent write, publish, import or crawl", async () => {
    const { acervo, ref } = await handbook({ publishOnSave: true });
    const { articles, kb } = acervo.as("bot");
    const results = await Promise.allSettled([
      articles.add({ title: "T", text: "x" }),
      articles.edit(ref, { text: "x" }),
      articles.publish(ref),
      kb.import("handbook", tempFolder()),
      kb.crawl("handbook", "no address"),
      kb.delete("handbook"),
    ]);
    expect(results.map((result) => result.reason?.code)).toEqual(Array(6).fill("not_permitted"));
  });
});

describe("knowledge bases", () => {
  it("reaches a project that is linked elsewhere, unless told otherwise", async () => {
    const { acervo } = await handbook({ publishOnSave: true });
    const project = repository();
    await acervo.brains.create("acme");
    await acervo.brains.link("acme", { folder: project });
    const bot = await openWorkspace({ dir: acervo.dir, project, agent: "bot" });
    expect(await found(bot, "walrus")).toEqual(["Ask the walrus."]);
    await acervo.kb.edit("handbook", { recall: "normal" });
    expect(await found(bot, "walrus")).toEqual([]);
  });

  it("never deletes or writes into a plain brain, and never guesses between two", async () => {
    const { acervo } = await handbook();
    await acervo.brains.create("acme");
    await acervo.kb.create("legal");
    const article = { title: "T", text: "x" };
    await expect(acervo.kb.delete("acme")).rejects.toThrow("not a knowledge base");
    await expect(acervo.brain("acme").articles.add(article)).rejects.toThrow(
      "not a knowledge base",
    );
    await expect(acervo.articles.add(article)).rejects.toThrow("handbook, legal");
  });

  it("imports files as published articles, updates them, and keeps edits", async () => {
    const { acervo } = await handbook();
    const source = tempFolder();
    writeFile(source, "a.md", "Ask the otter.");
    writeFile(source, "team/b.html", "<title>Team</title><p>Ask the stoat.</p>");
    expect(await acervo.kb.import("handbook", source)).toMatchObject({ imported: 2 });
    const [stoat] = (await acervo.search({ query: "stoat" })).hits;
    expect(stoat).toMatchObject({ type: "article", title: "Team" });
    await acervo.articles.edit(stoat.ref, { text: "Mine." });
    writeFile(source, "a.md", "Ask the heron.");
    const again = await acervo.kb.import("handbook", source, { draft: true });
    expect(again).toMatchObject({ updated: 1, skipped: [{ path: "team/b.html" }] });
    expect(await found(acervo, "otter heron")).toEqual(["Ask the otter."]);
    expect(await acervo.kb.show("handbook")).toMatchObject({ articles: 3, drafts: 3 });
  });

  it("is run from the command line", async () => {
    const cli = commandLine();
    await cli.json(["kb", "create", "handbook"]);
    const { ref } = await cli.json(["articles", "add", "Refunds"], { input: "Ask the walrus." });
    expect(await cli.text(["index", "health"])).toContain(`Publish ${ref}`);
    await cli.json(["articles", "publish", ref]);
    await cli.json(["articles", "edit", ref, "Ask the heron."]);
    expect(await cli.text(["articles", "list"])).toContain("[edited] Refunds");
    expect(await cli.text(["index", "chunks", ref])).toContain("Ask the heron.");
    const file = writeFile(cli.cwd, "a.txt", "Ask the otter.");
    expect(await cli.text(["kb", "import", "handbook", file])).toContain("Imported 1 article");
    expect(await cli.failure(["kb", "delete", "handbook"])).toMatchObject({ exit: 2 });
    expect(await cli.text(["kb", "delete", "handbook", "--yes"])).toContain("2 articles");
  });
});
