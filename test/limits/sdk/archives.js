import assert from "node:assert/strict";
import { file, zip, zipOfMany } from "./samples.js";

const MAIN = "word/document.xml";
const NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

const imported =
  (name, make) =>
  ({ acervo, limit, over, refused }) =>
    refused(() => acervo.import(file(name, make(over, limit))));

const nested = (levels) => zip(levels === 1 ? { "a.md": "A" } : { "in.zip": nested(levels - 1) });
const declaring = (name, size) => zip({ [name]: "A" }, { [name]: size });

export const archives = {
  archiveBytes: imported("a.zip", (over) => declaring("a.md", over)),
  "archiveBytes, with those inside": imported("a.zip", (_, limit) =>
    zip({ "in.zip": declaring("a.md", limit) }),
  ),
  nestedArchiveBytes: imported("a.zip", (over) => declaring("in.zip", over)),
  archiveEntries: imported("a.zip", zipOfMany),
  "archiveEntries, with those inside": imported("a.zip", (_, limit) =>
    zip({ "in.zip": zipOfMany(limit) }),
  ),
  archiveDepth: imported("a.zip", nested),
  async noteAttachmentsBytes({ acervo, limits, limit }) {
    const fitting = limit / limits.attachmentBytes;
    const names = Array.from({ length: fitting + 1 }, (_, n) => `${n}.png`);
    const each = (value) => Object.fromEntries(names.map((name) => [name, value]));
    const note = { "Album.md": names.map((name) => `![](${name})`).join("\n") };
    const archive = zip({ ...note, ...each("A") }, each(limits.attachmentBytes));
    const { warnings } = await acervo.import(file("a.zip", archive));
    // Those that fit are read, and only then found to be shorter than the archive declares.
    assert.equal(warnings.filter((warning) => warning.includes("damaged")).length, fitting);
    return warnings.at(-1);
  },
  "markupBytes, of Word": imported("a.docx", (over) => declaring(MAIN, over)),
  "expandedDocumentBytes, of a spreadsheet": imported("a.xlsx", (over) =>
    declaring("xl/a.xml", over),
  ),
  expandedDocumentBytes: imported("a.docx", (over) => declaring("word/media/a.png", over)),
  "markupTags, of Word": imported("a.docx", (over) => {
    const body = `<w:body>${"<w:p/>".repeat(over)}</w:body>`;
    return zip({ [MAIN]: `<w:document xmlns:w="${NAMESPACE}">${body}</w:document>` });
  }),
};
