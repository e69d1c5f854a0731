import { operation } from "../../core/access/operation.js";
import { titleFrom } from "../../core/items/titles.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { cite } from "./cite.js";
import { resolveOwn } from "./claim-fields.js";
import { newRecord } from "./new-record.js";
import { presentSaved } from "./present.js";
import { actionInput } from "./record-input.js";

/** The payload as plain JSON values, which is all that a file can give back. */
function plainPayload(payload: unknown): unknown {
  if (payload === undefined) return undefined;
  let json: string | undefined;
  try {
    json = JSON.stringify(payload);
  } catch (error) {
    throw new AcervoError(
      "invalid_input",
      "`payload` cannot be written as JSON.",
      "Give it plain objects, lists, text and numbers.",
      { cause: error },
    );
  }
  if (json === undefined || Buffer.byteLength(json) > limits.recordBytes) {
    throw new AcervoError(
      "invalid_input",
      `\`payload\` must be JSON of at most ${limits.recordBytes / 1e6} MB.`,
      "Shorten it, or refer to the material by its ref.",
    );
  }
  return JSON.parse(json);
}

export const proposeAction = operation({
  input: actionInput,
  access: { agentsToo: "write" },
  async run(session, given) {
    const { value: input, count: redacted } = redactInput(session, {
      ...given,
      payload: plainPayload(given.payload),
    });
    const { kind, reason } = input;
    const own = await resolveOwn(session, "action", input);
    const payload = input.payload === undefined ? undefined : JSON.stringify(input.payload);
    const fields = { kind, ...own, payload, evidence: await cite(session, input) };
    const item = await session.store.write(async ({ store, save }) => {
      const { brain, setUp } = await destinationOf(session);
      const title = titleFrom(`${kind}: ${reason}`);
      const record = await newRecord(session, {
        type: "action",
        brain: brain.name,
        status: "proposed",
        title,
        text: reason,
        fields,
      });
      await save([...setUp, record.change]);
      return store.itemAt(record.path);
    });
    return presentSaved(session, item, redacted);
  },
});
