import { sessionOf } from "../../../calls/sdk/acervo.js";
import { toAcervoError } from "../../../errors.js";
import type { Acervo } from "../../../index.js";
import { field, invalid } from "../arguments.js";
import { DATA_NOTICE, failure, REPLY_BYTES, word } from "../frame.js";
import { bodyOf, pageOf } from "../page.js";
import { tool, WordedFailure } from "../tool.js";

const MOST_REFS = 20;

async function opened(acervo: Acervo, ref: string, offset: number) {
  try {
    const shown = await acervo.show(ref);
    const { timeZone } = sessionOf(acervo);
    const body = bodyOf(shown, timeZone);
    if (offset > 0 && offset >= body.length) {
      throw invalid(
        `\`offset\` is past the end, which is at ${body.length}.`,
        "Use a smaller one.",
      );
    }
    return {
      size: body.length,
      render: (bytes: number) => pageOf(shown, body, offset, bytes, timeZone),
    };
  } catch (thrown) {
    const error = toAcervoError(thrown);
    return { size: 0, error, render: () => `${word(ref)}\n${failure(error, 250)}` };
  }
}

export const read = tool({
  name: "read",
  description:
    "Open records and sources whole, with their evidence and history. A long text comes in pages.",
  effect: "reads",
  fields: {
    refs: field.list("Such as memory:k3v9x2ab, msg:CONVERSATION/ID or file:src/a.ts#L10-24"),
    offset: field.integer("Where to go on in one long text, as its last page said"),
  },
  required: ["refs"],
  async run(acervo, { refs: given, offset = 0 }) {
    if (!given.every((ref) => typeof ref === "string")) throw invalid("Each ref must be text.");
    const refs = [...new Set(given)];
    if (refs.length > MOST_REFS) throw invalid(`\`refs\` is over the limit of ${MOST_REFS}.`);
    if (offset < 0) throw invalid("`offset` must be at least 0.");
    if (offset > 0 && refs.length > 1) throw invalid("`offset` goes with a single ref.");

    const parts = [];
    for (const ref of refs) parts.push({ ...(await opened(acervo, ref, offset)), text: "" });
    // The shortest take their share first, and leave what they do not need to the longer ones.
    let left = REPLY_BYTES;
    for (const [done, part] of parts.toSorted((a, b) => a.size - b.size).entries()) {
      part.text = part.render(Math.floor(left / (parts.length - done)));
      left -= Buffer.byteLength(part.text);
    }
    const text = parts.map((part) => part.text).join("\n\n");
    const error = parts.every((part) => part.error) && parts[0]?.error;
    if (error) throw new WordedFailure(error.code, text);
    return `${DATA_NOTICE}\n${text}`;
  },
});
