import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { constants, deflateRawSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";

export function file(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return resolve(path);
}

/** A file that begins as text and takes no room on the disk. */
export function sparse(path, size, start = "") {
  const written = file(path, start.padEnd(100, "a"));
  truncateSync(written, size);
  return written;
}

/** A page whose one word follows so many spaces, which compress to a thousandth. */
export function pdf(spaces) {
  const MEGABYTE = 1_000_000;
  const run = deflateRawSync(" ".repeat(MEGABYTE), { finishFlush: constants.Z_FULL_FLUSH });
  const stream = Buffer.concat([
    Buffer.from([0x78, 0x9c]),
    ...Array(spaces / MEGABYTE).fill(run),
    deflateRawSync("BT /F 12 Tf 50 700 Td (Hello) Tj ET"),
  ]).toString("latin1");
  const font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
  const body = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Count 1/Kids[3 0 R]>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources${font}/Contents 4 0 R>>`,
    `<</Length ${stream.length}/Filter/FlateDecode>>\nstream\n${stream}\nendstream`,
  ].map((object, n) => `${n + 1} 0 obj\n${object}\nendobj\n`);
  return Buffer.from(`%PDF-1.4\n${body.join("")}trailer\n<</Root 1 0 R>>\n%%EOF`, "latin1");
}

const bytesOf = (content) => (typeof content === "string" ? strToU8(content) : content);

/** `declared` overrides the sizes that the archive's directory gives. */
export function zip(files, declared = {}) {
  const entries = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
  const bytes = Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
  const [NAME_AT, SIZE_AT] = [46, 24];
  for (const [name, size] of Object.entries(declared)) {
    bytes.writeUInt32LE(size, bytes.lastIndexOf(name) - NAME_AT + SIZE_AT);
  }
  return bytes;
}

/** The three records that end a Zip64 archive, declaring `count` files, and nothing else. */
export function zipOfMany(count) {
  const [end64, locator, end] = [Buffer.alloc(56), Buffer.alloc(20), Buffer.alloc(22, 0xff)];
  end64.write("PK\x06\x06");
  end64.writeUInt32LE(44, 4);
  end64.writeUInt32LE(count, 24);
  end64.writeUInt32LE(count, 32);
  locator.write("PK\x06\x07");
  end.write("PK\x05\x06\0\0\0\0");
  end.writeUInt16LE(0, 20);
  return Buffer.concat([end64, locator, end]);
}
