import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { csvToMarkdown } from "../../../src/text/documents/csv.js";
import { htmlToMarkdown } from "../../../src/text/documents/html.js";
import { ligatureMender } from "../../../src/text/documents/pdf/ligatures.js";
import { commandLine } from "../../support/cli.js";
import {
  hasFile,
  listFiles,
  openWorkspace,
  readFile,
  tempFolder,
  writeFile,
} from "../../support/workspace.js";
import { docx, line, lockedPdf, paragraph, pdf, picture, scan, zip } from "./documents.js";

const NOTES = "brains/default/notes";

const UNREAL = "pptx xlsx ods odt doc epub msg eml ipynb png"
  .split(" ")
  .map((end) => `fake.${end}`);

function folderOf(files) {
  const folder = join(tempFolder(), "docs");
  for (const [path, content] of Object.entries(files)) writeFile(folder, path, content);
  return folder;
}

const byTitle = async (acervo) =>
  Object.fromEntries((await acervo.notes.list()).items.map((note) => [note.title, note]));
const reasons = ({ skipped }) =>
  Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]));

test("the command converts each format, and a dry run stores nothing", async () => {
  const cli = commandLine();
  const folder = folderOf({
    "memo.docx": docx(paragraph("Renewal is in March")),
    "terms.pdf": pdf([line("Payment is due within") + line("1", 40), line("thirty days.")]),
    "page.html":
      '<title>Café</title><meta name="date" content="2024-03-05"><p>Opens at <b>nine</b>',
    "rates.csv": "Role;Rate\r\nLead;1,5\r\n",
  });
  expect(await cli.text(["import", folder, "--dry-run"])).toContain("Would import 4 notes");
  expect(hasFile(cli.dir, NOTES)).toBe(false);
  await cli.json(["import", folder]);
  const { items } = await cli.json(["notes", "list"]);
  expect(Object.fromEntries(items.map(({ title, text }) => [title, text]))).toEqual({
    memo: "Renewal is in March",
    terms: "Payment is due within thirty days.",
    Café: "Opens at **nine**",
    rates: "| Role | Rate |\n| --- | --- |\n| Lead | 1,5 |",
  });
  expect(items.find(({ title }) => title === "Café").at).toBe("2024-03-05T00:00:00.000Z");
});

test("a Word file's page headers and footers follow its text once, without page numbers", async () => {
  const acervo = await openWorkspace();
  const run = (content) => `<w:r>${content}</w:r>`;
  const words = (text) => run(`<w:t>${text}</w:t>`);
  const mark = (type) => run(`<w:fldChar w:fldCharType="${type}"/>`);
  const page = [
    mark("begin"),
    run("<w:instrText> PAGE </w:instrText>"),
    mark("separate"),
    words(2),
    mark("end"),
  ];
  const pages = `<w:fldSimple w:instr="NUMPAGES">${words(9)}</w:fldSimple>`;
  const footer = [
    words("Ref. 41-B"),
    run("<w:tab/>"),
    words("Page "),
    ...page,
    words(" of "),
    pages,
  ];
  const header = `<w:hdr>${paragraph("Smith &amp; Sons, *draft*")}</w:hdr>`;
  const memo = docx(paragraph("Renewal is in March"), {
    "word/footer1.xml": `<w:ftr><w:p>${footer.join("")}</w:p><w:p>${page.join("")}</w:p></w:ftr>`,
    "word/header1.xml": header,
    "word/header2.xml": header,
  });
  await acervo.import(folderOf({ "memo.docx": memo }));
  expect((await byTitle(acervo)).memo.text.split("\n\n")).toEqual([
    "Renewal is in March",
    "Page header: Smith & Sons, \\*draft\\*",
    "Page footer: Ref. 41-B",
  ]);
});

test("each bad file is named with its reason, and the rest are imported", async () => {
  const acervo = await openWorkspace();
  const report = await acervo.import(
    folderOf({
      "good.md": "Fine",
      "scan.pdf": scan(),
      "locked.pdf": lockedPdf(),
      "fake.pdf": "Not one",
      "blank.docx": docx(""),
      "cut.zip": zip({ "a.md": "A" }).subarray(0, 40),
      "deck.key": "x",
      ...Object.fromEntries(UNREAL.map((name) => [name, "Not one"])),
      "Thumbs.db": "x",
      "desktop.ini": "x",
      "open.csv": 'a,b\n"c,d\n',
    }),
  );
  expect(report.imported).toBe(1);
  expect(reasons(report)).toEqual({
    "scan.pdf": expect.stringContaining("scan"),
    "locked.pdf": expect.stringContaining("password"),
    "fake.pdf": expect.stringContaining("not a PDF"),
    "blank.docx": expect.stringContaining("empty"),
    "cut.zip": expect.stringContaining("damaged"),
    "deck.key": "Acervo does not import .key files. Save it as .pptx first.",
    ...Object.fromEntries(UNREAL.map((name) => [name, expect.stringContaining("is not a")])),
    "open.csv": expect.stringContaining("never closed"),
  });
});

test("links follow converted files, even where two share a name", async () => {
  const acervo = await openWorkspace();
  await acervo.import(
    folderOf({
      "start.md": "[a](sub/My%20page.html#top) [[plan.docx|b]] [c](plan.md) `[d](plan.docx)`",
      "sub/My page.html": '<a href="../start.md">Back</a> <a href="../plan.docx">Plan</a>',
      "plan.docx": docx(paragraph("In Word")),
      "plan.md": "In markdown",
    }),
  );
  const notes = await byTitle(acervo);
  expect(notes.start.text).toContain("[a](sub/My%20page.md#top)");
  expect(notes.start.text).toContain("`[d](plan.docx)`");
  const linked = async ({ ref }) =>
    (await acervo.links(ref)).outgoing.map(({ title }) => title).sort();
  expect(await linked(notes.start)).toEqual(["My page", "plan", "plan.docx"]);
  expect(await linked(notes["My page"])).toEqual(["plan.docx", "start"]);
});

test("a vault's attachments go along, follow their source, and survive an edit", async () => {
  const acervo = await openWorkspace();
  const text = '![[map.png|200]] ![[scan.pdf]] <img src="files/logo.svg">';
  const folder = folderOf({
    ".obsidian/app.json": "{}",
    "trip.md": text,
    "files/map.png": "first",
    "files/logo.svg": "<svg/>",
    "files/scan.pdf": scan(),
  });
  const map = `${NOTES}/docs/files/map.png`;
  expect(await acervo.import(folder)).toMatchObject({ format: "Obsidian vault", attachments: 3 });
  expect((await byTitle(acervo)).trip.text).toBe(text);
  writeFile(folder, "files/map.png", "second");
  await acervo.import(folder);
  expect(readFile(acervo.dir, map)).toBe("second");
  writeFile(acervo.dir, map, "drawn on");
  writeFile(folder, "files/map.png", "third");
  expect((await acervo.import(folder)).warnings.join()).toContain("map.png");
  expect(readFile(acervo.dir, map)).toBe("drawn on");
});

test("an image inside a page becomes a file that its link leads to", async () => {
  const acervo = await openWorkspace();
  await acervo.import(folderOf({ "a.html": `<img src="data:image/png;base64,${btoa("dots")}">` }));
  const [, link] = /\((.+)\)/.exec((await byTitle(acervo)).a.text);
  expect(readFile(acervo.dir, `${NOTES}/docs/${link}`)).toBe("dots");
});

test("a nested zip keeps its tree, and a repeat updates all but an edited note", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  const save = (word) =>
    writeFile(
      folder,
      "docs.zip",
      zip({
        "docs/a.md": `A ${word}`,
        "docs/same.md": "Same",
        "docs/in.zip": zip({ "deep/b.txt": `B ${word}` }),
        "__MACOSX/docs/._a.md": "x",
      }),
    );
  expect(await acervo.import(save("one"))).toMatchObject({ imported: 3, skipped: [] });
  const { a, b } = await byTitle(acervo);
  expect([a.path, b.path]).toEqual([`${NOTES}/docs/a.md`, `${NOTES}/docs/in/deep/b.md`]);
  await acervo.notes.edit(a.ref, { text: "Mine" });
  const report = await acervo.import(save("two"));
  expect(report).toMatchObject({ imported: 1, updated: 1, unchanged: 1 });
  expect(reasons(report)["a.md"]).toContain("edited");
  const { items } = await acervo.notes.list();
  expect(items.map(({ text }) => text).sort()).toEqual(["B two", "Mine", "Same"]);
});

test("two archives of one name that share a file do not update each other's notes", async () => {
  const acervo = await openWorkspace();
  for (const client of ["Acme", "Globex"]) {
    const archive = zip({ "licence.md": "Same", "plan.md": client });
    expect(await acervo.import(writeFile(tempFolder(), "docs.zip", archive))).toMatchObject({
      imported: 2,
      updated: 0,
    });
  }
});

function declaringSize(archive, size) {
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
  return bytes;
}

test("an archive stays inside its folder and its limits", async () => {
  const acervo = await openWorkspace();
  const long = zip({ "long.md": "word ".repeat(1000) });
  const report = await acervo.import(
    folderOf({
      "paths.zip": zip({ "../out.md": "x", "/root.md": "x", "a\\..\\..\\b.md": "x", "ok.md": "x" }),
      "huge.zip": declaringSize(long, 3e9),
      "lying.zip": declaringSize(long, 10),
      "1.zip": zip({ "2.zip": zip({ "3.zip": zip({ "4.zip": long }) }) }),
    }),
  );
  expect(reasons(report)).toEqual({
    "paths.zip/../out.md": expect.stringContaining("leads out"),
    "paths.zip//root.md": expect.stringContaining("leads out"),
    "paths.zip/a/../../b.md": expect.stringContaining("leads out"),
    "huge.zip": expect.stringContaining("over the limit"),
    "lying.zip/long.md": expect.stringContaining("damaged"),
    "1.zip/2.zip/3.zip/4.zip": expect.stringContaining("nested"),
  });
  const stored = listFiles(acervo.dir, NOTES);
  expect(stored.filter((path) => path.endsWith(".md"))).toEqual([join("docs/paths/ok.md")]);
});

test.each([
  ["<b>Note: </b>read", "**Note:** read"],
  ["<b>one</b><b> two</b>", "**one two**"],
  ["<b>Note:</b>read", "Note:read"],
  ["10<sup>2</sup>", "10^2"],
  ["10<sup><a href='#n'>2</a></sup>, the 5<sup>th</sup>", "10^[2](#n), the 5th"],
  [
    "<table><tr><th>A<th>B<th>C<tr><td rowspan=2>x<td>1<td rowspan=2>y<tr><td>2<tr><td colspan=2>z<td>3</table>",
    "| A | B | C |\n| - | - | - |\n| x | 1 | y |\n| x | 2 | y |\n| z | | 3 |",
  ],
  ['<a href="javascript:go()">go</a><script>go()</script>', "go"],
])("%s reads as %s", (html, markdown) => {
  expect(htmlToMarkdown(html).markdown.trim()).toBe(markdown);
});

test("no emphasis turns a letter into an entity", () => {
  const piece = fc.tuple(
    fc.subarray(["b", "i", "s"]),
    fc.constantFrom("word", "word ", " word", "word:", "(word)", "\u00a0", "数据。"),
  );
  const wrap = ([tags, text]) => tags.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, text);
  const property = fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
    const { markdown } = htmlToMarkdown(`<p>${pieces.map(wrap).join("")}</p>`);
    expect(markdown).not.toMatch(/&#x(77|64|6570);/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a table reads the same whatever its delimiter", () => {
  const row = fc.array(fc.stringMatching(/^[a-z0-9]{1,5}$/), { minLength: 3, maxLength: 3 });
  const property = fc.property(
    fc.array(row, { minLength: 1 }),
    fc.constantFrom(";", "\t", "|"),
    (rows, mark) => {
      const written = (delimiter) => rows.map((cells) => cells.join(delimiter)).join("\r\n");
      expect(csvToMarkdown(written(mark))).toBe(csvToMarkdown(written(",")));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a lone column of amounts keeps its decimal commas", () => {
  expect(csvToMarkdown("Importe\r\n1.200,50 €\r\n-80,25\r\n15\r\n")).toBe(
    "| Importe |\n| --- |\n| 1.200,50 € |\n| -80,25 |\n| 15 |\n",
  );
  expect(csvToMarkdown("Year,Sum\n2025,80\n")).toContain("| 2025 | 80 |");
});

test("an Arabic ligature is spelled forwards", () => {
  expect(ligatureMender([["م", "لا", "س"]])("سالم")).toBe("سلام");
});

test("pages of pictures among text are named, and blank ones are not", async () => {
  const acervo = await openWorkspace();
  const report = await acervo.import(folderOf({ "deal.pdf": pdf([line("Terms"), "", picture]) }));
  expect(report.imported).toBe(1);
  expect(report.warnings).toEqual(["deal.pdf: Left out: the pictures on page 3."]);
});

test("documents imported into a knowledge base become its articles", async () => {
  const acervo = await openWorkspace();
  await acervo.kb.create("handbook");
  await acervo.brain("handbook").import(folderOf({ "leave.md": "Leave is thirty days." }));
  const { hits } = await acervo.search({ query: "leave" });
  expect(hits).toMatchObject([{ type: "article", brain: "handbook" }]);
});

test("the process that reads documents ends if its parent is gone before it has started", async () => {
  const child = fork(new URL("../../../dist/document-worker.js", import.meta.url), {
    execArgv: [],
  });
  onTestFinished(() => child.kill("SIGKILL"));
  child.disconnect();
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
});
