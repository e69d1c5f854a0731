import { tempFolder, writeFile } from "../../support/workspace.js";

export function folderWith(files, folder = tempFolder()) {
  for (const [path, content] of Object.entries(files)) writeFile(folder, path, content);
  return folder;
}

export const hitsFor = async (acervo, query) =>
  (await acervo.search({ query, mode: "keyword" })).hits;

export const pathsFor = async (acervo, query) =>
  (await hitsFor(acervo, query)).map((hit) => hit.path);

/** A function long enough to be a chunk of its own. */
export const definition = (name, word) =>
  `export function ${name}(user) {\n${`  record(user, "${word} is one more step of the work");\n`.repeat(20)}}\n\n`;

/** A PDF with one line of text on each page. */
export function pdfOf(pages) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, n) => `${4 + 2 * n} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...pages.flatMap((text, n) => {
      const stream = `BT /F1 12 Tf 72 400 Td (${text}) Tj ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${5 + 2 * n} 0 R /Resources << /Font << /F1 3 0 R >> >> >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  const body = objects.map((object, n) => `${n + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
}
