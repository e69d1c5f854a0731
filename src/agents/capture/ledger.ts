import * as z from "zod";
import { parseJson } from "../../content/history/transcript.js";
import { partitionFolder } from "../../core/access/history-scope.js";
import type { Session } from "../../core/access/session.js";
import type { Change } from "../../storage/engine.js";
import { decodeText } from "../../text/decode.js";

const ledger = z.object({
  /** The ref that each text was captured as, under its digest. So a forgotten one is known without its words. */
  captured: z.record(z.string(), z.string()).catch({}),
  /** How many of the person's messages have been read in each imported chat. */
  read: z.record(z.string(), z.number()).catch({}),
});

type Ledger = z.output<typeof ledger>;

/** It lies with the project's chats, and so stays on the device. */
const pathOf = (partition: string) => `${partitionFolder(partition)}/capture.json`;

export async function readLedger({ workspace }: Session, partition: string): Promise<Ledger> {
  const file = await workspace.device.engine.documents.read(pathOf(partition));
  const read = ledger.safeParse(file && parseJson(decodeText(file.bytes)));
  return read.data ?? { captured: {}, read: {} };
}

export const ledgerChange = (partition: string, content: Ledger): Change => ({
  kind: "write",
  path: pathOf(partition),
  content: `${JSON.stringify(content, null, 1)}\n`,
});
