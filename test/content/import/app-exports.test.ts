import { posix } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { openWorkspace, readFile, tempFolder, writeFile } from "../../support/workspace.js";

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, bytes(data)])));
const bytes = (data) => (typeof data === "string" ? strToU8(data) : data);
const saved = (name, content) => writeFile(tempFolder(), name, content);

async function imported(name, content) {
  const acervo = await openWorkspace();
  const path = saved(name, content);
  const report = await acervo.import(path);
  expect(await acervo.import(path)).toMatchObject({ imported: 0, unchanged: report.imported });
  const { items } = await acervo.notes.list();
  return { acervo, report, items, note: (title) => items.find((item) => item.title === title) };
}

const attachmentOf = (acervo, note) =>
  readFile(
    acervo.dir,
    posix.join(note.path, "..", decodeURI(/\((attachments.*?)\)/.exec(note.text)[1])),
  );

const [A, B, C, D] = ["a", "b", "c", "d"].map((letter) => `${letter}1`.repeat(16));

describe("Notion", () => {
  const pages = {
    [`Plan ${A}.md`]: `# Plan: 2026\n\n[Jobs](Plan%20${A}/Jobs%20${B}.csv) [gone](X%20${"e".repeat(32)}.md)\n\n![](Plan%20${A}/map.png)`,
    [`Plan ${A}/map.png`]: "pixels",
    [`Plan ${A}/Jobs ${B}.csv`]: "Name\nRoof\n",
    [`Plan ${A}/Jobs ${B}_all.csv`]: "\ufeffName,Cost\nRoof,900\n",
    [`Plan ${A}/Jobs ${B}/Roof ${C}.md`]: `# Roof\n\nTags: house, urgent\nCreated: March 3, 2025 9:00 AM\n\n[Twin](https://www.notion.so/Roof-${D}?pvs=21)`,
    [`Plan ${A}/Jobs ${B}/Roof ${D}.md`]: "# Roof\n\nThe second one.",
  };

  it("keeps the tree, tables, tags, dates, links and attachments, without ids", async () => {
    const { acervo, report, items, note } = await imported(
      "n.zip",
      zip({ "Part-1.zip": zip(pages) }),
    );
    expect(report).toMatchObject({ imported: 4, skipped: [], format: "Notion export" });
    expect(items.map(({ text, path }) => text + path).join()).not.toMatch(/[\da-f]{32}/);
    expect(note("Jobs").text).toContain("| Roof | 900 |");
    expect(attachmentOf(acervo, note("Plan: 2026"))).toBe("pixels");
    const roof = items.find(({ tags }) => tags.length > 0);
    expect(roof).toMatchObject({ category: "n/Plan/Jobs", tags: ["house", "urgent"] });
    expect(roof.at).toMatch(/^2025-03-03/);
    const twin = items.find(({ text }) => text === "The second one.");
    expect((await acervo.notes.show(twin.ref)).backlinks).toMatchObject([{ ref: roof.ref }]);
  });

  it("updates the same notes from a later export under another name", async () => {
    const { acervo } = await imported(`Export-${"a".repeat(36)}.zip`, zip(pages));
    expect((await acervo.notes.tree()).items[0].folders[0].name).toBe("Notion");
    const later = { ...pages, [`Plan ${A}/Jobs ${B}_all.csv`]: "Name,Cost\nRoof,950\n" };
    const report = await acervo.import(saved("second.zip", zip(later)));
    expect(report).toMatchObject({ imported: 1, updated: 1, unchanged: 3 });
  });

  it("reads the properties, to-dos and formulas of an HTML page", async () => {
    const html = `<body><h1 class="page-title">Trip</h1><table class="properties"><tr class="property-row"><th>Tags</th><td><span class="selected-value">far away</span><span class="selected-value">sun</span></td></tr></table>
      <ul class="to-do-list"><li><div class="checkbox checkbox-on"></div> Pack</li></ul><figure class="equation"><math><mi>x</mi><annotation>x^2</annotation></math></figure>`;
    const { note } = await imported("n.zip", zip({ [`Trip ${A}.html`]: html }));
    expect(note("Trip").tags).toEqual(["far away", "sun"]);
    expect(note("Trip").text).toContain("- [x] Pack\n\n```math\nx^2\n```");
  });
});

it("reads a Bear backup, and names what is encrypted, trashed or damaged", async () => {
  const info = (bear) => JSON.stringify({ "net.shinyfrog.bear": bear });
  const { acervo, report, note } = await imported(
    "b.bear2bk",
    zip({
      "Soup.textbundle/text.md": "# Soup\n#slow food# [[Bread/Crust]]\n![](assets/a%20b.png)",
      "Soup.textbundle/assets/a b.png": "bowl",
      "Soup.textbundle/info.json": info({ creationDate: "2021-02-03T04:05:06Z" }),
      "Bread.textbundle/text.md": "# Bread",
      "Bread.textbundle/info.json": info({ archived: 1 }),
      "Old.textbundle/text.md": "# Old",
      "Old.textbundle/info.json": info({ trashed: 1 }),
      "Safe.textbundle/text.md": "x",
      "Safe.textbundle/info.json": info({ encrypted: 1 }),
      "Torn.textbundle/text.md": "x",
      "Torn.textbundle/info.json": "{",
    }),
  );
  expect(report.skipped.map(({ reason }) => reason).join()).toMatch(/trash.*password.*damaged/);
  expect(note("Soup")).toMatchObject({ tags: ["slow-food"], at: "2021-02-03T04:05:06.000Z" });
  expect(attachmentOf(acervo, note("Soup"))).toBe("bowl");
  const bread = await acervo.notes.show(note("Bread").ref);
  expect(bread).toMatchObject({ category: "b/Archive", backlinks: [{ title: "Soup" }] });
});

describe("Confluence", () => {
  const object = (type, id, properties) =>
    `<object class="${type}"><id name="id">${id}</id>${Object.entries(properties)
      .map(([name, value]) => {
        const inner =
          typeof value === "number" ? `<id name="id">${value}</id>` : `<![CDATA[${value}]]>`;
        return `<property name="${name}">${inner}</property>`;
      })
      .join("")}</object>`;
  const body = `<ac:structured-macro ac:name="code"><ac:parameter ac:name="language">js</ac:parameter><ac:plain-text-body><![CDATA[a < b && c]] ></ac:plain-text-body></ac:structured-macro>
    <ac:structured-macro ac:name="info"><ac:rich-text-body><p>Caf&eacute; shut</p></ac:rich-text-body></ac:structured-macro>
    <p><ac:link><ri:page ri:content-title="Home" /></ac:link><ac:image><ri:attachment ri:filename="a.png" /></ac:image></p>
    <ac:task-list><ac:task><ac:task-id>7</ac:task-id><ac:task-status>complete</ac:task-status><ac:task-body>Ship</ac:task-body></ac:task></ac:task-list>`;
  const xml = `<hibernate-generic>${[
    object("Page", 1, { title: "Home" }),
    object("Page", 2, { title: "Runbook", parent: 1, creationDate: "2024-02-12 08:05:34.689" }),
    object("Page", 3, { title: "Runbook", originalVersion: 2 }),
    object("Page", 4, { title: "Unsent", contentStatus: "draft" }),
    object("BodyContent", 5, { content: 2, body }),
    object("BodyContent", 6, { content: 3, body: "<p>Outdated</p>" }),
    object("Attachment", 7, { title: "a.png", containerContent: 2, version: "2" }),
    object("Label", 8, { name: "ops" }),
    object("Labelling", 9, { label: 8, content: 2 }),
  ].join("\n")}</hibernate-generic>`;

  it("takes the current pages of an XML export, with macros, labels and attachments", async () => {
    const files = { "entities.xml": xml, "attachments/2/7/2": "new" };
    const { acervo, report, note } = await imported("c.zip", zip(files));
    expect(report).toMatchObject({ imported: 2, skipped: [] });
    const runbook = note("Runbook");
    expect(runbook).toMatchObject({
      category: "c/Home",
      tags: ["ops"],
      at: "2024-02-12T08:05:34.689Z",
    });
    expect(runbook.text).toContain("```js\na < b && c\n```\n\n> Café shut\n\n[Home](../Home.md)");
    expect(runbook.text).toContain("- [x] Ship");
    expect(attachmentOf(acervo, runbook)).toBe("new");
  });

  it("refuses an XML export that is cut short", async () => {
    const acervo = await openWorkspace();
    await expect(acervo.import(saved("entities.xml", xml.slice(0, -40)))).rejects.toThrow(
      /cut short/,
    );
  });

  it("builds the tree of an HTML export from its breadcrumbs", async () => {
    const page = (title, crumbs, text) =>
      `<ol id="breadcrumbs"><a href="index.html">Ops</a>${crumbs}</ol><span id="title-text">Ops : ${title}</span><div class="page-metadata">Created by Kai on Mar 04, 2022</div><div id="main-content">${text}</div><p>Generated</p>`;
    const home = '<a href="Home_100.html">Home</a>';
    const files = {
      "index.html": "x",
      "Home_100.html": page("Home", "", "Hi"),
      "200.html": page("Año", home, home),
    };
    const { note, report } = await imported("c.zip", zip(files));
    expect(report).toMatchObject({ imported: 2, skipped: [] });
    expect(note("Año")).toMatchObject({ category: "c/Home", text: "[Home](../Home.md)" });
    expect(note("Año").at).toMatch(/^2022-03-04/);
  });
});

describe("memory stores", () => {
  it("makes memories of an MCP store, and names a broken line", async () => {
    const lines = [
      '{"type":"entity","name":"Kai","entityType":"person","observations":["Likes tea"]}',
      "{oops",
      '{"type":"relation","from":"Kai","to":"Acme","relationType":"works_at"}',
    ];
    const { acervo, report } = await imported("memory.jsonl", `\ufeff${lines.join("\r\n")}`);
    expect(report.skipped).toEqual([{ path: "memory.jsonl", reason: "Line 2 is not valid JSON." }]);
    const { items } = await acervo.memories.list();
    expect(items.map(({ text }) => text).sort()).toEqual(["Kai works at Acme", "Kai: Likes tea"]);
    expect(items.find((item) => item.relationships?.length)).toMatchObject({
      entities: [{ name: "Kai", type: "person" }, { name: "Acme" }],
      relationships: [{ source: "Kai", target: "Acme", type: "works_at" }],
    });
  });

  it("makes a memory of each instruction, and follows the file but for edits", async () => {
    const acervo = await openWorkspace();
    const folder = tempFolder();
    const run = (text, options) => acervo.import(writeFile(folder, "CLAUDE.md", text), options);
    const inForce = async () => (await acervo.memories.list({ status: "confirmed" })).items;
    const texts = async () => (await inForce()).map(({ text }) => text).sort();
    const first =
      "# CLAUDE.md\n## Style\n- Use tabs\n  - Always\n- Be brief\n\nRun:\n\n```\n# x\n```\n";
    expect(await run(first, { dryRun: true })).toMatchObject({ imported: 3 });
    expect(await texts()).toEqual([]);
    await run(first);
    const code = "Style: Run:\n\n```\n# x\n```";
    expect(await texts()).toEqual(["Style: Be brief", code, "Style: Use tabs\n  - Always"]);
    const brief = (await inForce()).find(({ text }) => text.endsWith("brief"));
    await acervo.memories.edit(brief.ref, { text: "Mine" });
    await run(first.replace("tabs\n  - Always", "spaces"));
    expect(await texts()).toEqual(["Mine", code, "Style: Use spaces"]);
    await run(first);
    expect(await texts()).toEqual(["Mine", code, "Style: Use tabs\n  - Always"]);
  });
});
