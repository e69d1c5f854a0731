import { strToU8, zipSync } from "fflate";

export function zip(files) {
  const bytesOf = (content) => (typeof content === "string" ? strToU8(content) : content);
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])),
  );
}

export function docx(body, parts = {}) {
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  return zip({
    "word/document.xml": `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`,
    ...parts,
  });
}

export const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

/** Each page is its drawing operators. PDF readers rebuild the missing table of offsets. */
export function pdf(pages, trailer = "") {
  const font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, n) => `${3 + 2 * n} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((drawing, n) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources${font}/Contents ${4 + 2 * n} 0 R>>`,
      `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
    ]),
  ];
  const body = objects.map((object, n) => `${n + 1} 0 obj\n${object}\nendobj\n`).join("");
  return strToU8(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF`);
}

export const line = (text, y = 700) => `BT /F 12 Tf 50 ${y} Td (${text}) Tj ET `;
export const picture = "q 9 0 0 9 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q";
export const scan = () => pdf([picture]);

export function lockedPdf() {
  const key = `<${"ab".repeat(32)}>`;
  return pdf([line("x")], `/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`);
}
