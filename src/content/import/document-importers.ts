import { iso } from "../../core/formats/front-matter-fields.js";
import {
  type ConvertedDocument,
  convertDocument,
  documentFormats,
} from "../../text/documents/documents.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import type { Attachment, Importer } from "./importer.js";

/** Always with front matter, so that a rule on the first line is not taken for its start. */
function noteText({ title, created, markdown }: ConvertedDocument, source: string): string {
  const fields = { title, created: created === undefined ? undefined : iso(created), source };
  return renderMarkdown(fields, markdown);
}

export const attachmentsOf = ({ attachments }: ConvertedDocument): Attachment[] =>
  attachments.map(({ name, link = name, bytes }) => ({
    link,
    name,
    size: bytes.length,
    read: async () => bytes,
  }));

export const documentImporters = documentFormats.map(
  ({ format, types, maxBytes }): Importer => ({
    format,
    extensions: Object.keys(types),
    maxBytes,
    async *convert({ path, from, place, created, encoding, progress, signal }, bytes) {
      const document = await convertDocument(path, bytes, { encoding, progress, signal });
      const attachments = attachmentsOf(document);
      const markdown = noteText(document, path.slice(path.lastIndexOf("/") + 1));
      const { warnings = [] } = document;
      const when = document.created ?? created;
      yield { path, from, place, created: when, markdown, attachments, warnings };
    },
  }),
);
