import type { Session } from "../../../core/access/session.js";
import { reportsPath } from "../../../core/formats/extraction-files.js";
import type { Workspace } from "../../../core/workspace/workspace.js";
import { isWorthSaving, type Requests } from "../../model-requests.js";
import { type Brief, briefsOf } from "./briefs.js";
import { REPORT } from "./prompts.js";
import { readReport } from "./replies.js";
import { extractedOf, jsonChange, partsInForce, type Report, readReports } from "./stored.js";

interface ReportPlan {
  briefs: Brief[];
  /** By the fingerprint of what the model was shown. */
  written: Map<string, Pick<Report, "title" | "report">>;
  due: Brief[];
}

export async function planReports(
  workspace: Workspace,
  brain: string,
  force: boolean,
): Promise<ReportPlan> {
  const briefs = briefsOf(await extractedOf(workspace, brain));
  const earlier = await readReports(workspace, brain);
  const written = new Map(
    earlier.map(({ fingerprint, title, report }) => [fingerprint, { title, report }]),
  );
  // Even when forced, an earlier report stays until the model has written its successor.
  const due = briefs.filter(({ fingerprint }) => force || !written.has(fingerprint));
  return { briefs, written, due };
}

/** Returns how many reports the model wrote. */
export async function writeReports(
  session: Session,
  brain: string,
  { briefs, written, due }: ReportPlan,
  requests: Requests,
): Promise<number> {
  const { workspace } = session;
  const path = reportsPath(brain);
  const store = () =>
    session.store.write(async ({ save }) => {
      // A source may have been edited or deleted while the model wrote.
      const live = await partsInForce(workspace, brain);
      const communities = briefs.flatMap(({ prompt: _, ...brief }) => {
        const words = written.get(brief.fingerprint);
        return words && brief.parts.every((id) => live.has(id)) ? [{ ...words, ...brief }] : [];
      });
      if (communities.length === 0 && !(await workspace.engine.documents.stamp(path))) return;
      await save([jsonChange(path, { communities })]);
    });
  let count = 0;
  let unsaved = 0;
  try {
    await requests.each("Writing reports", due, async ({ id, prompt, fingerprint }) => {
      const words = await requests.answer(id, { system: REPORT, prompt }, readReport);
      if (!words) return;
      written.set(fingerprint, words);
      if (!isWorthSaving(++unsaved, ++count)) return;
      unsaved = 0;
      await store();
    });
  } finally {
    if (briefs.length + written.size > 0) await store();
  }
  return count;
}
