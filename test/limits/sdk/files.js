import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { mock } from "node:test";
import { file, pdf, sparse } from "./samples.js";

/** Far more than the process may hold, so that reading a file before weighing it shows. */
const HUGE = 1_500_000_000;

const imported =
  (name, start) =>
  async ({ acervo, over, refused }) => {
    await refused(() => acervo.import(sparse(name, HUGE, start)));
    return refused(() => acervo.import(sparse(name, over, start)));
  };

const attachedTo =
  (page) =>
  async ({ acervo, over }) => {
    file(`export/${page}`, "# Plan\n\n![](just.png) ![](huge.png)");
    sparse("export/just.png", over);
    sparse("export/huge.png", HUGE);
    const { imported, attachments, warnings } = await acervo.import(resolve("export"));
    assert.deepEqual([imported, attachments, warnings.length], [1, 0, 2]);
    return warnings[0];
  };

export const files = {
  "noteBytes, of a file": imported("a.md"),
  documentBytes: imported("a.pdf"),
  "documentBytes, of Word": imported("a.docx"),
  "documentBytes, of a spreadsheet": imported("a.xlsx"),
  "documentBytes, of a mail": imported("a.eml"),
  "documentBytes, of a picture": imported("a.png"),
  markupBytes: imported("a.html"),
  csvBytes: imported("a.csv"),
  confluenceXmlBytes: imported("entities.xml"),
  markupTags: ({ acervo, over, refused }) =>
    refused(() => acervo.import(file("a.html", "<p>".repeat(over)))),
  attachmentBytes: attachedTo("Plan.md"),
  "attachmentBytes, from Notion": attachedTo(`Plan ${"0a".repeat(16)}.md`),
  agentExportBytes: ({ acervo, over, refused }) =>
    refused(() => acervo.agents.import(sparse("a.json", over))),

  async readerSeconds({ acervo, limit, refused }) {
    const real = setTimeout;
    const hasten = (end, ms, ...rest) => real(end, ms === limit * 1000 ? 1 : ms, ...rest);
    const timers = mock.method(globalThis, "setTimeout", hasten);
    const told = await refused(() => acervo.import(file("a.pdf", pdf(0))));
    timers.mock.restore();
    return told;
  },

  async readerMemoryBytes({ acervo, limit }) {
    file("papers/a.pdf", pdf(2 * limit));
    file("papers/b.pdf", pdf(0));
    const { imported, skipped } = await acervo.import(resolve("papers"));
    assert.deepEqual([imported, skipped.length], [1, 1]);
    return skipped[0].reason;
  },

  async sourceFileBytes({ acervo, over }) {
    file("code/small.ts", "export const a = 1;\n");
    sparse("code/just.ts", over);
    sparse("code/huge.ts", HUGE);
    const { files, skipped } = await acervo.folders.scan(resolve("code"));
    assert.deepEqual([files, skipped.length], [1, 2]);
    return skipped[0].reason;
  },

  async "settingsBytes, of ignore rules"({ acervo, over }) {
    sparse("code/.gitignore", over, "private.txt\n");
    file("code/private.txt", "Not for the index");
    const { included, skipped } = await acervo.folders.scan(resolve("code"));
    assert.deepEqual(included, []);
    return skipped.at(-1).reason;
  },

  async citedFileBytes({ acervo, over, refused }) {
    const cite = (path, more) =>
      acervo.memories.add({ text: path, evidence: `file:${path}`, ...more });
    const { ref } = await cite(sparse("huge.log", HUGE));
    const state = async () => (await acervo.show(ref)).evidence[0].state;
    const unchanged = await state();
    sparse("huge.log", HUGE, "Other words");
    assert.equal(await state(), unchanged);
    sparse("huge.log", HUGE + 1);
    assert.equal(await state(), "changed");
    const log = sparse("just.log", over, "One\nTwo\n");
    const message = await refused(() => cite(log, { quote: "One" }));
    assert.equal(await refused(() => cite(`${log}#L2`)), message);
    return message;
  },

  async listedFolders({ acervo, over }) {
    for (let n = 0; n < over; n++) mkdirSync(`many/${n}`, { recursive: true });
    const { items, total } = await acervo.folders.browse(resolve("many"));
    assert.equal(total, over);
    return items.length.toLocaleString("en");
  },
};
