import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  filesHolding,
  listFiles,
  openWorkspace,
  readFile,
  writeFile,
} from "../../support/workspace.js";

const found = async (acervo, query, more = {}) =>
  (await acervo.search({ query, ...more })).hits.map((hit) => hit.ref);

describe("writing a memory", () => {
  it("keeps every field in a markdown file in its category's folder", async () => {
    const acervo = await openWorkspace();
    const fields = {
      title: "Acme chose Postgres",
      text: "Orders and payments must change in one transaction.",
      kind: "summary",
      scope: "work",
      subject: "person:kai",
      category: "work/clients/acme",
      tags: ["decision", "2026", "true"],
      confidence: 0.95,
      entities: [{ name: "Acme", type: "ORGANIZATION", description: "Client" }],
      relationships: [{ source: "Acme", target: "Postgres", type: "CHOSE" }],
    };
    const memory = await acervo
      .brain("default")
      .memories.add({ ...fields, observed: "2026-03-16" });
    expect(memory).toMatchObject({
      ...fields,
      status: "confirmed",
      at: "2026-03-16T00:00:00.000Z",
    });
    expect(memory.path).toBe(
      `brains/default/memories/work/clients/acme/acme-chose-postgres-${memory.ref.slice(7)}.md`,
    );
    expect(await acervo.show(memory.ref.slice(7, 13))).toEqual({ ...memory, related: [] });
  });

  it("gives back any title, tag and text as it was written", async () => {
    const acervo = await openWorkspace();
    const line = fc
      .string({ unit: "grapheme", minLength: 1 })
      .map((text) => text.trim())
      .filter((text) => /^[^#]/.test(text));
    const tricky = fc.oneof(
      line,
      fc.constantFrom("1.10", "no", "null", "~", "2026-03-16", "a: b", "---", "CON", "🎉"),
    );
    let count = 0;
    await fc.assert(
      fc.asyncProperty(
        tricky,
        tricky,
        fc.array(tricky, { minLength: 1 }),
        async (title, tag, lines) => {
          const text = [...lines, count++].join("\n");
          const { ref } = await acervo.memories.add({ title, tags: [tag], text });
          expect(await acervo.show(ref)).toMatchObject({ title, tags: [tag], text });
        },
      ),
      { seed: 3, numRuns: 60 },
    );
  });

  it("keeps two of one title, and gives odd titles safe file names", async () => {
    const acervo = await openWorkspace();
    const titles = ["Daily", "Daily", "CON", "x".repeat(500), "🎉🎉"];
    for (const [index, title] of titles.entries())
      await acervo.memories.add({ title, text: `Body ${index}` });
    const names = listFiles(acervo.dir, "brains/default/memories");
    expect(names).toHaveLength(5);
    expect(names.filter((name) => name.length > 100 || name === "con.md")).toEqual([]);
  });

  it.each([
    [{ text: " " }, "invalid_input", /text/],
    [{ text: "x".repeat(1_000_001) }, "invalid_input", /1 MB/],
    [{ text: "a", category: "../../x" }, "invalid_input", /category/],
    [{ text: "a", confidence: 2 }, "invalid_input", /confidence/],
    [{ text: "a", kind: "rumour" }, "invalid_input", /observation/],
    [{ text: "a", observed: "01/02/2026" }, "invalid_input", /observed/],
    [{ text: "a", status: "confirmed" }, "invalid_input", /status/],
    [{ text: "a", links: ["memory:nothing00"] }, "not_found", /nothing00/],
    [{ text: "a", supersedes: "nothing00" }, "not_found", /nothing00/],
  ])("refuses bad input %# and stores nothing", async (input, code, cause) => {
    const acervo = await openWorkspace();
    await expect(acervo.memories.add(input)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(cause),
    });
    expect((await acervo.memories.list()).total).toBe(0);
  });

  it("lets no secret reach a file, its name or the index", async () => {
    const acervo = await openWorkspace();
    const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const commit = "9fceb02d0ae598e95dc970b74767f19372d61af8";
    const memory = await acervo.memories.add({
      title: `export API_KEY=${secret}`,
      text: `Connect with postgres://app:${secret}@db/app since ${commit}`,
      tags: [`password=${secret}`],
      evidence: [`https://app:${secret}@example.com/runbook`],
    });
    await acervo.memories.stale(memory.ref, { reason: `Authorization: Bearer ${secret}` });
    await acervo.actions.propose({
      kind: "deploy",
      reason: "Ship it",
      payload: { apiKey: secret },
    });
    expect(memory.redacted).toBe(4);
    expect(memory.text).toContain(commit);
    expect(filesHolding(acervo.dir, secret)).toEqual([]);
  });
});

describe("repeats", () => {
  it("stores the same text once, however many send it at once", async () => {
    const acervo = await openWorkspace();
    const texts = Array.from({ length: 10 }, (_, index) =>
      index % 2 ? "Tests take four minutes." : "tests  take four minutes",
    );
    const saved = await Promise.all(texts.map((text) => acervo.memories.add({ text })));
    expect(new Set(saved.map((memory) => memory.ref)).size).toBe(1);
    expect(saved.filter((memory) => memory.duplicate)).toHaveLength(9);
  });

  it("recognises a hit that is saved back with its title and labels", async () => {
    const acervo = await openWorkspace();
    const { ref } = await acervo.memories.add({
      title: "Billing",
      text: "It runs on Postgres 16.",
    });
    for (const text of [
      "Billing\nIt runs on Postgres 16.",
      `1. ${ref} · 2026-05-01 · default · 81%\nBilling: It runs on Postgres 16.`,
    ]) {
      expect(await acervo.memories.add({ text })).toMatchObject({ ref, duplicate: true });
    }
    expect(
      (await acervo.memories.add({ text: `${ref} is wrong: It runs on Postgres 16.` })).ref,
    ).not.toBe(ref);
  });

  it("keeps apart what differs in a number, a sign, a negation or its title", async () => {
    const acervo = await openWorkspace();
    for (const text of [
      "Offset is 5",
      "Offset is -5",
      "Offset is 6",
      "Offset is not 5",
      "Offset is 5.5",
    ])
      await acervo.memories.add({ text });
    for (const title of ["Acme's database", "Globex's database"])
      await acervo.memories.add({ title, text: "Postgres" });
    expect((await acervo.memories.list({ status: "confirmed" })).total).toBe(7);
  });

  it("confirms a pending one when a person repeats it", async () => {
    const acervo = await openWorkspace();
    const { ref } = await acervo.as("bot").memories.add({ text: "Kai likes Fridays" });
    expect((await acervo.as("bot").memories.add({ text: "Kai likes Fridays" })).status).toBe(
      "proposed",
    );
    expect(await acervo.memories.add({ text: "Kai likes Fridays", pin: true })).toMatchObject({
      ref,
      status: "confirmed",
      pinned: true,
    });
  });

  it("lets a rejection block agents only", async () => {
    const acervo = await openWorkspace();
    const { ref } = await acervo.as("bot").memories.add({ text: "Kai likes Mondays" });
    await acervo.memories.reject(ref);
    expect(await acervo.as("other").memories.add({ text: "Kai likes Mondays" })).toMatchObject({
      ref,
      status: "rejected",
    });
    expect((await acervo.review.list()).total).toBe(0);
    expect((await acervo.memories.add({ text: "Kai likes Mondays" })).status).toBe("confirmed");
  });
});

describe("changing a memory", () => {
  it("shows a pending one to its author alone until it is confirmed", async () => {
    const acervo = await openWorkspace();
    const memory = await acervo.as("bot").memories.add({ text: "Billing runs on Postgres" });
    expect(memory).toMatchObject({ status: "proposed", author: "agent:bot", noEvidence: true });
    expect((await acervo.as("bot").search({ query: "billing" })).hits).toMatchObject([
      { unreviewed: true },
    ]);
    expect([await found(acervo, "billing"), await found(acervo.as("other"), "billing")]).toEqual([
      [],
      [],
    ]);
    await acervo.memories.confirm(memory.ref);
    expect(await found(acervo.as("other"), "billing")).toEqual([memory.ref]);
  });

  it("changes only the status line and the decision of a file written by hand", async () => {
    const acervo = await openWorkspace();
    const before =
      "---\r\nid: handmade01\r\n# checked\r\ndate: 2026-03-16\r\nStatus: proposed\r\nmine: [a,  b]\r\n---\r\nText.\r\n";
    const path = "brains/default/memories/hand.md";
    writeFile(acervo.dir, path, before);
    await acervo.memories.confirm("handmade01");
    const after = readFile(acervo.dir, path).replace(/decisions:\r\n( {2}.*\r\n)+/, "");
    expect(after).toBe(before.replace("proposed", "confirmed"));
  });

  it("reads both files that share an id, and reports the clash", async () => {
    const acervo = await openWorkspace();
    const { ref, path } = await acervo.memories.add({ text: "Original" });
    writeFile(acervo.dir, path.replace(".md", " copy.md"), readFile(acervo.dir, path));
    const { items } = await acervo.memories.list();
    expect(new Set(items.map((item) => item.ref)).size).toBe(2);
    expect((await acervo.show(ref)).path).toBe(path);
    expect(JSON.stringify((await acervo.sync()).problems)).toContain(" copy.md");
  });

  it("edits fields, and keeps its ref through a new category and brain", async () => {
    const acervo = await openWorkspace();
    await acervo.brains.create("acme");
    const { ref } = await acervo.memories.add({ text: "Zyzzyva is the codename", confidence: 0.5 });
    const edited = await acervo.memories.edit(ref, {
      text: "Heron is the codename",
      category: "names",
      confidence: null,
    });
    expect(edited).toMatchObject({
      ref,
      title: "Heron is the codename",
      path: `brains/default/memories/names/heron-is-the-codename-${ref.slice(7)}.md`,
    });
    expect(edited.confidence).toBeUndefined();
    expect(await acervo.move(ref, { brain: "acme" })).toMatchObject({
      ref,
      brain: "acme",
      category: "names",
    });
    expect(await found(acervo, "heron", { brains: ["default"] })).toEqual([]);
    expect(await found(acervo, "heron", { brains: ["acme"] })).toEqual([ref]);
    await expect(acervo.memories.edit("Test C", { text: "x" })).rejects.toMatchObject({
      code: "not_found",
    });
  });

  it("leaves no trace of what is deleted, by a person or on an agent's proposal", async () => {
    const acervo = await openWorkspace();
    const first = await acervo.memories.add({
      text: "The codeword is xylocarp",
      category: "xylocarp",
    });
    const second = await acervo.memories.add({ text: "Another is quokkafish" });
    await acervo.memories.remove(first.ref);
    const proposal = await acervo.as("bot").forget(second.ref, { reason: "Out of date" });
    expect(proposal).toMatchObject({ kind: "remove", status: "proposed", removed: false });
    expect(await found(acervo, "quokkafish")).toEqual([second.ref]);
    expect((await acervo.proposals.apply({ accept: [proposal.ref] })).items).toMatchObject([
      { status: "applied" },
    ]);
    expect([
      ...filesHolding(acervo.dir, "xylocarp"),
      ...filesHolding(acervo.dir, "quokkafish"),
    ]).toEqual([]);
  });

  it("follows links and wikilinks both ways, also to what is written later", async () => {
    const acervo = await openWorkspace();
    const first = await acervo.memories.add({ text: "See [[Billing Plan]] and [[Nowhere]]" });
    const plan = await acervo.notes.add({ title: "Billing plan", text: "Monthly." });
    const second = await acervo.memories.add({ text: "Related", links: [first.ref.slice(7)] });
    expect(await acervo.links(first.ref)).toMatchObject({
      outgoing: [{ ref: plan.ref }, { ref: "nowhere", missing: true }],
      incoming: [{ ref: second.ref, relation: "link" }],
    });
    expect((await acervo.links(plan.ref)).incoming).toMatchObject([{ ref: first.ref }]);
  });

  it("pages through a list without gaps or repeats", async () => {
    const acervo = await openWorkspace();
    for (let index = 0; index < 7; index++) await acervo.memories.add({ text: `Number ${index}` });
    const first = await acervo.memories.list({ limit: 4 });
    await acervo.memories.add({ text: "In between" });
    const second = await acervo.memories.list({ limit: 4, cursor: first.cursor });
    expect(new Set([...first.items, ...second.items].map((item) => item.text)).size).toBe(7);
    expect(second.cursor).toBeUndefined();
  });
});
