import * as z from "zod";
import { type ConvertedDocument, type ReadJob, readText } from "./documents.js";
import { leftOutWarnings } from "./office/mending.js";
import { codeFence } from "./plain-markdown.js";

const lines = z
  .union([z.string(), z.array(z.string())])
  .transform((text) => [text].flat().join(""));

const outputSchema = z.object({
  text: lines.optional(),
  data: z.looseObject({ "text/plain": lines.optional() }).optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
});

const notebookSchema = z.object({
  cells: z.array(
    z.object({
      cell_type: z.string(),
      source: lines.default(""),
      outputs: z.array(outputSchema).default([]),
      attachments: z.unknown().optional(),
    }),
  ),
  metadata: z
    .object({
      title: z.string().optional(),
      language_info: z.object({ name: z.string().optional() }).optional(),
      kernelspec: z.object({ language: z.string().optional() }).optional(),
    })
    .default({}),
});

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours
const COLOURS = /\x1b\[[\d;]*m/g;

export function convertNotebook({ bytes, encoding }: ReadJob): ConvertedDocument {
  const parsed = notebookSchema.safeParse(JSON.parse(readText(bytes, encoding).text));
  if (!parsed.success) throw new Error("it has no cells in the form of version 4");
  const { cells, metadata } = parsed.data;
  const language = metadata.language_info?.name ?? metadata.kernelspec?.language ?? "";
  const leftOut = new Set<string>();
  function printed({ text, data = {}, ename, evalue }: z.output<typeof outputSchema>): string[] {
    const output = (text ?? data["text/plain"] ?? (ename ? `${ename}: ${evalue}` : "")).replace(
      COLOURS,
      "",
    );
    const isPicture = Object.keys(data).some((type) => type.startsWith("image/"));
    if (isPicture) leftOut.add("pictures");
    else if (output === "" && Object.keys(data).length > 0)
      leftOut.add("outputs that are not text");
    return isPicture || output.trim() === "" ? [] : [`Output:\n\n${codeFence(output)}`];
  }
  const blocks = cells.flatMap(({ cell_type: type, source, outputs, attachments }) => {
    if (attachments && Object.keys(attachments).length > 0) leftOut.add("pictures");
    if (source.trim() === "") return [];
    if (type === "markdown") return source.trim();
    const isNamed = type === "code" && /^[\w+#-]+$/.test(language);
    return [codeFence(source, isNamed ? language : ""), ...outputs.flatMap(printed)];
  });
  return {
    ...(metadata.title && { title: metadata.title }),
    markdown: `${blocks.join("\n\n")}\n`,
    attachments: [],
    warnings: leftOutWarnings(leftOut),
  };
}
