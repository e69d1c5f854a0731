import { limits } from "../../limits.js";
import { decodeText, looksBinary } from "../../text/decode.js";
import type { Importer } from "./importer.js";

export const markdownImporter: Importer = {
  format: "text",
  extensions: [".md", ".markdown", ".txt", ".text"],
  maxBytes: limits.noteBytes,
  *convert({ path, from, place, created }, bytes) {
    if (looksBinary(bytes)) yield { path, reason: "It is a binary file, not text." };
    else yield { path, from, place, created, markdown: decodeText(bytes) };
  },
};
