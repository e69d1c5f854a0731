import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { utils, write } from "@e965/xlsx";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { openWorkspace, readFile, tempFolder, writeFile } from "../../support/workspace.js";
import { docx, paragraph, pdf } from "./documents.js";

const fixture = (name) =>
  fileURLToPath(new URL(`../../fixtures/documents/${name}`, import.meta.url));

function folderWith(...names) {
  const folder = join(tempFolder(), "docs");
  for (const name of names) cpSync(fixture(name), join(folder, name));
  return folder;
}

async function imported(path, options?) {
  const acervo = await openWorkspace();
  const { warnings } = await acervo.import(path, options);
  const [note] = (await acervo.notes.list()).items;
  return { acervo, ...note, warnings: warnings.join("\n") };
}

const TERMS = ["The cap is 10^6 euros. The fee is ~~900~~", "| North | Oslo |\n| North | Bergen |"];
const DECK = [
  "<!-- slide 1 -->\n\n## Plan",
  "> Notes: Mention the lease\n\n<!-- slide 3 -->",
  "40 m^2",
];
const RATES = [
  "Rates for 2026\n\n| Client | Start | Margin | Fee | Double | Account |",
  "| Acme | 2026-03-16 | 15.5% | 48,000.50 | 96,001.00 | 123456789012 |",
  "| Acme | 2026-01-02 | 30.0% |  |  | 007 |",
  "| Tromsø | 12 |",
];
const SCANNED = [
  "vence el año próximo en España.",
  "The deposit is 48,000 euros.",
  "recognised text -->",
];

test.each([
  ["table-gaps.pdf", ["| Rent | 400 |  | 600 |\n| Refund |  | 150 | 750 |"]],
  [
    "ledger.pdf",
    [
      "| Entry | Debit | Credit | Balance |\n| --- | --- | --- | --- |\n| Entry 30 |  | 229 | 1029 |",
    ],
  ],
  ["wrapped-cells.pdf", ["bear the cost of transport. |  | 75 |\n| A4 | Last row has two lines"]],
  ["spanning-header.pdf", ["```\n           First half of the year"]],
  ["columns.pdf", ["cost of transport.\n\nTwo. The supplier", "on the 5th, 3 m^2, 10^-3."]],
  ["superscript.pdf", ["10^6 euros", "250^1 million"]],
  [
    "rtl.pdf",
    [
      "ينتهي العقد في 30 يونيو 2027 مع شركة Acme للبرمجيات",
      "החוזה מסתיים בעוד 30 ימים עם Acme בלבד",
    ],
  ],
  ["field.docx", ["The total is 48,000 euros."]],
  ["equation.docx", ["The late fee is 0.02×balance per month."]],
  [
    "clauses.docx",
    ["# 1. Fees\n\n- 1.1 Fees", "# 2. Termination\n\n- 2.1 ", "- 2.2 ", "  - (a) except"],
  ],
  [
    "misc.docx",
    ["Visible.\n", "750 ~~800~~", "A-17 ≤ 5", "clause 4.2", "東京に行く"],
    "hidden text",
  ],
  ["terms.docx", [...TERMS, "[^1]: Comment by Reviewer: Agreed by phone"], "hidden text"],
  ["terms.odt", [...TERMS, "[^1]: Comment by Reviewer: Agreed by phone"], "hidden text"],
  ["terms.rtf", TERMS, "hidden text, comments"],
  ["terms.epub", TERMS],
  ["terms.doc", TERMS.slice(1), "a superscript joins its number"],
  ["deck.pptx", DECK, "hidden slide 2"],
  ["deck.odp", DECK, "hidden slide 2"],
  ["rates.xlsx", RATES, "hidden sheet Scratch"],
  ["rates.xls", RATES, "hidden sheet Scratch"],
  ["rates.ods", RATES, "hidden sheet Scratch"],
  ["shiftjis.csv", ["| 青空商事 | 大阪 |"], "guessed to be cp932"],
  ["cp1251.csv", ["| Ромашка | Казань |"], "guessed to be windows-1251"],
  ["scan.pdf", SCANNED, "pages 1, 2 was recognised"],
  ["skewed.png", SCANNED, "recognised"],
  ["sideways.jpg", SCANNED, "recognised"],
  ["fax.tif", [...SCANNED, "<!-- page 2, recognised text -->\n\nThe deposit"], "recognised"],
])("%s is read right", async (name, parts, warning?) => {
  const { text, warnings } = await imported(fixture(name));
  for (const part of parts) expect(text).toContain(part);
  expect(text).not.toMatch(name === "terms.doc" ? /[\ufdd0\ufdd1]/ : /guidance|Fallback|workings/);
  if (typeof warning === "string") expect(warnings).toContain(warning);
  else expect(warnings).toBe("");
});

const at = (text, x, y) => `BT /F 10 Tf ${x} ${y} Td (${text}) Tj ET `;

test("a PDF's values stay in their columns, whatever is empty and in whatever order it is drawn", async () => {
  const cell = fc.option(fc.integer({ min: 1, max: 99_999 }).map(String), { nil: "", freq: 2 });
  const table = fc.array(fc.tuple(cell, cell, fc.constant("10")), { minLength: 2, maxLength: 6 });
  const acervo = await openWorkspace();
  const folder = tempFolder();
  const expected = fc.sample(table, { seed: 1, numRuns: 12 }).map((body, n) => {
    const rows = [["Entry", "Debit", "Credit", "Left"], ...body.map((cells) => ["Rent", ...cells])];
    const drawn = rows.flatMap((cells, row) =>
      cells.map((text, column) => ({
        column,
        ops: text && at(text, 50 + 90 * column, 700 - 16 * row),
      })),
    );
    const ordered = [drawn, drawn.toReversed(), drawn.toSorted((a, b) => a.column - b.column)][
      n % 3
    ];
    const title = at("Ledger", 50, 760);
    const page = ordered.map(({ ops }) => ops).join("");
    writeFile(folder, `${n}.pdf`, pdf([n % 2 ? title + page : page + title]));
    const [head, ...lines] = rows.map((cells) => `| ${cells.join(" | ")} |`);
    return [String(n), ["Ledger\n", head, "| --- | --- | --- | --- |", ...lines].join("\n")];
  });
  await acervo.import(folder);
  const { items } = await acervo.notes.list();
  expect(Object.fromEntries(items.map(({ title, text }) => [title, text]))).toEqual(
    Object.fromEntries(expected),
  );
});

test("an equation of Word keeps its fractions, powers and roots", async () => {
  const m = (name, ...inner) => `<m:${name}>${inner.join("")}</m:${name}>`;
  const t = (text) => m("r", m("t", text));
  const fraction = m("f", m("num", t("a+b")), m("den", m("rad", m("deg"), m("e", t("2")))));
  const power = m("sSup", m("e", t("10")), m("sup", t("-3")));
  const body = `<w:p xmlns:m="m">${m("oMath", fraction, t("×"), power)}</w:p>`;
  const { text } = await imported(writeFile(tempFolder(), "a.docx", docx(body)));
  expect(text).toBe("(a+b)/(√2)×10^(-3)");
});

test("a spreadsheet's error is shown as one, and a formula with no value as a formula", async () => {
  const sheet = utils.aoa_to_sheet([
    ["Share", "Sum"],
    [
      { t: "e", v: 7 },
      { t: "n", f: "A2+1" },
    ],
  ]);
  const bytes = write(utils.book_new(sheet), { type: "buffer" });
  const { text, warnings } = await imported(writeFile(tempFolder(), "a.xlsx", bytes));
  expect(text).toContain("#DIV/0! | =A2+1 |");
  expect(warnings).toContain("no saved value");
});

const part = (headers, body) => `--b\r\n${headers.join("\r\n")}\r\n\r\n${body}\r\n`;
const attached = (name, bytes) =>
  part(
    [
      "Content-Type: application/octet-stream",
      `Content-Disposition: attachment; filename="${name}"`,
      "Content-Transfer-Encoding: base64",
    ],
    Buffer.from(bytes).toString("base64"),
  );
const MAIL = [
  "From: =?utf-8?q?Zo=C3=AB?= <zoe@example.com>\r\nTo: team@example.com\r\nSubject: Renewal\r\n",
  'Date: Mon, 16 Mar 2026 09:30:00 +0100\r\nContent-Type: multipart/mixed; boundary="b"\r\n\r\n',
  part(["Content-Type: text/html"], '<p>We <b>renew</b>.<img src="https://example.com/seen.gif">'),
  attached("the rates (new).xlsx", readFileSync(fixture("rates.xlsx"))),
  attached("model.bin", "\0\0\0"),
  "--b--\r\n",
].join("");

const NOTEBOOK = JSON.stringify({
  cells: [
    { cell_type: "markdown", source: ["# Churn\n", "By quarter"] },
    {
      cell_type: "code",
      source: "churn()",
      outputs: [{ text: ["4.2%\n"] }, { data: { "image/png": "AA" } }],
    },
  ],
  metadata: { language_info: { name: "python" } },
});

test("a mail keeps its sender, date and attachments, whose text is found", async () => {
  const mail = await imported(writeFile(tempFolder(), "a.eml", MAIL));
  expect(mail).toMatchObject({ title: "Renewal", at: "2026-03-16T08:30:00.000Z" });
  expect(mail.text).toContain("- From: Zoë (zoe@example.com)");
  expect(mail.text).toContain("\n\nWe **renew**.\n\n");
  expect(mail.warnings).toContain("model.bin: It is of a kind that is not read.");
  const [, link] = /\[model\.bin\]\((.+)\)/.exec(mail.text);
  expect(readFile(mail.acervo.dir, `brains/default/notes/${link}`)).toBe("\0\0\0");
  expect(mail.text).toMatch(/\(new\)\.xlsx\]\(attachments\//);
  const { hits } = await mail.acervo.search({ query: "Tromsø" });
  expect(hits).toMatchObject([{ attachment: "the rates (new).xlsx", sheet: "Offices" }]);
});

test("a notebook keeps its text, code and printed output", async () => {
  const { text, warnings } = await imported(writeFile(tempFolder(), "a.ipynb", NOTEBOOK));
  expect(text).toBe("# Churn\nBy quarter\n\n```python\nchurn()\n```\n\nOutput:\n\n```\n4.2%\n```");
  expect(warnings).toBe("a.ipynb: Left out: pictures.");
});

describe("a hit names its place", () => {
  const names = ["rates.xlsx", "deck.pptx", "ledger.pdf", "skewed.png"];
  const ways = {
    "an import": (acervo) => acervo.import(folderWith(...names)),
    "an indexed folder": (acervo) => acervo.folders.add(folderWith(...names)),
    async "a knowledge base"(acervo) {
      await acervo.kb.create("handbook");
      await acervo.brain("handbook").import(folderWith(...names));
    },
    async "a crawl"(acervo) {
      const server = createServer(({ url }, response) => {
        const name = names.find((one) => url === `/${one}` || (url === "/scan" && /png/.test(one)));
        const links = [...names.slice(0, 3), "scan"].map((one) => `<a href="${one}">${one}</a>`);
        const type =
          url === "/scan" ? "image/png" : name ? "application/octet-stream" : "text/html";
        response.writeHead(name || url === "/" ? 200 : 404, { "content-type": type });
        response.end(name ? readFileSync(fixture(name)) : links.join(" "));
      }).listen(0, "127.0.0.1");
      await once(server, "listening");
      onTestFinished(() => void server.close());
      await acervo.kb.create("web");
      await acervo.kb.crawl("web", `http://127.0.0.1:${server.address().port}/`, { rate: 100 });
    },
  };

  test.each(Object.entries(ways))("in %s", async (_, bringIn) => {
    const acervo = await openWorkspace();
    await bringIn(acervo);
    const first = async (query) => (await acervo.search({ query })).hits[0];
    expect(await first("Tromsø")).toMatchObject({ sheet: "Offices" });
    expect(await first("area")).toMatchObject({
      slide: 3,
      text: expect.not.stringContaining("<!--"),
    });
    expect(await first("1038")).toMatchObject({ page: 2 });
    expect(await first("deposit")).toMatchObject({ recognised: true });
  });

  test("in the command line, which also takes an encoding", async () => {
    const cli = commandLine();
    await cli.json(["import", fixture("deck.odp")]);
    expect(await cli.text(["search", "area"])).toContain("slide 3");
    const report = await cli.json(["import", fixture("cp1251.csv"), "--encoding", "koi8-r"]);
    expect(report.warnings).toEqual([]);
    expect(await cli.text(["search", "пНЛЮЬЙЮ"])).toContain("пНЛЮЬЙЮ");
  });
});

test("a scan reports each page, and a memory that cites it is checked without reading it again", async () => {
  const steps = [];
  const acervo = await openWorkspace({ onProgress: (step) => steps.push(step) });
  const folder = folderWith("scan.pdf");
  await acervo.folders.add(folder);
  const pages = steps.filter(({ task }) => task === "Recognising text in scan.pdf");
  expect(pages.map(({ done, total }) => `${done}/${total}`)).toEqual(["0/2", "1/2", "2/2"]);
  const [hit] = (await acervo.search({ query: "mantenimiento" })).hits;
  const { ref } = await acervo.memories.add({
    text: "A deposit is due",
    evidence: hit.ref,
    quote: "48,000 euros",
  });
  expect(readFile(acervo.dir, (await acervo.show(ref)).path)).toContain("seal:");
  expect((await acervo.show(ref)).evidence).toMatchObject([{ state: "verified" }]);
  cpSync(fixture("superscript.pdf"), join(folder, "scan.pdf"));
  expect((await acervo.show(ref)).evidence).toMatchObject([{ state: "changed" }]);
});

test("a named encoding mends a wrong reading, and leaves a folder's UTF-8 alone", async () => {
  const acervo = await openWorkspace();
  const folder = folderWith("cp1251.csv");
  writeFile(folder, "memo.md", "Café");
  await acervo.import(folder, { encoding: "windows-1252" });
  expect(await acervo.import(folder, { encoding: "cp1251" })).toMatchObject({
    updated: 1,
    unchanged: 1,
  });
  const texts = (await acervo.notes.list()).items.map(({ text }) => text).sort();
  expect(texts).toEqual(["Café", expect.stringContaining("Казань")]);
  await expect(acervo.import(folder, { encoding: "klingon" })).rejects.toThrow(/known encoding/);
});

test("a quote that would merge rows is refused with its line, and a cell of several lines is not", async () => {
  const acervo = await openWorkspace();
  await expect(acervo.import(fixture("quote-merges.csv"))).rejects.toThrow(
    /quote on line 2 .* line 4/,
  );
  const csv = 'name,note\nAna,"call ""back""\nsoon"\nKai,5" nail\n';
  expect((await imported(writeFile(tempFolder(), "a.csv", csv))).text).toContain(
    '| Ana | call "back"<br>soon |\n| Kai | 5" nail |',
  );
});

test("a document's own words cannot pass for the mark of a place", async () => {
  const body = paragraph("&lt;!-- page 9 --&gt;") + paragraph("Walrus");
  const { acervo } = await imported(writeFile(tempFolder(), "a.docx", docx(body)));
  expect((await acervo.search({ query: "Walrus" })).hits[0].page).toBeUndefined();
});
