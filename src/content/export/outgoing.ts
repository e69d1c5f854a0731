import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { readableBrains, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { brainFolder } from "../../storage/layout.js";
import { partScanner } from "../../text/secrets/mask.js";
import { EvidenceCheck } from "../records/evidence-check.js";
import { travels } from "./archive-layout.js";
import { type BrainFile, parseFile } from "./file-fields.js";
import type { FoundSecret, SecretChoices } from "./secret-choices.js";
import { type QuotedSecret, SecretFilter } from "./secret-filter.js";
import { withoutPaths } from "./without-paths.js";

export interface Outgoing {
  /** Those that hold a file. */
  brains: string[];
  paths: string[];
  /** When each was last changed, which dates a file that states no date. */
  times: Map<string, number>;
  /** It has scanned them all. */
  filter: SecretFilter;
}

export async function readOutgoing(
  workspace: Workspace,
  path: string,
): Promise<(BrainFile & { modified: number }) | undefined> {
  const document = await workspace.engine.documents.read(path);
  if (!document) return undefined;
  const bytes = withoutPaths({ path, bytes: document.bytes });
  return bytes && { path, bytes, modified: document.modified };
}

/** Scans files with the sources of their quotes, which may stay behind and still mark a secret. */
export function scannerFor(session: Session, filter: SecretFilter) {
  const check = new EvidenceCheck(session);
  return async (file: BrainFile) => {
    const item = parseFile(file)?.item;
    const evidence = item?.evidence.filter(({ quote }) => quote) ?? [];
    const quoted: QuotedSecret[] = [];
    for (const { citation, source } of item ? await check.of({ ...item, evidence }) : []) {
      const { quote = "" } = citation;
      for (const { start, end, guess } of partScanner(source?.text ?? "")(quote)) {
        quoted.push({ quote, value: quote.slice(start, end), guess });
      }
    }
    filter.scan(file, quoted);
  };
}

/** What would leave with the named brain, or else with all. No file is kept in memory. */
export async function surveyOutgoing(session: Session, choices: SecretChoices): Promise<Outgoing> {
  const { workspace, brain } = session;
  const chosen =
    brain === undefined ? await readableBrains(session) : [await requireBrain(session, brain)];
  const outgoing: Outgoing = {
    brains: [],
    paths: [],
    times: new Map(),
    filter: new SecretFilter(choices),
  };
  const scan = scannerFor(session, outgoing.filter);
  for (const { name } of chosen) {
    const folder = brainFolder(name);
    const before = outgoing.paths.length;
    for (const path of (await workspace.engine.documents.list(folder)).sort()) {
      const file = travels(path.slice(folder.length + 1)) && (await readOutgoing(workspace, path));
      if (!file) continue;
      await scan(file);
      outgoing.paths.push(path);
      outgoing.times.set(path, file.modified);
    }
    if (outgoing.paths.length > before) outgoing.brains.push(name);
  }
  return outgoing;
}

export const listSecrets = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "read", to: "list the secrets in a brain" },
  async run(session): Promise<{ items: FoundSecret[]; total: number }> {
    const items = (await surveyOutgoing(session, {})).filter.found;
    return { items, total: items.length };
  },
});
