import { mergeCitations } from "../../content/records/cite.js";
import { editItem, openItem } from "../../content/records/item-edits.js";
import { newRecord } from "../../content/records/new-record.js";
import { recordDecision } from "../../content/records/transitions.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { packageOf } from "../../core/workspace/packages.js";
import type { Change } from "../../storage/engine.js";
import { agentOf } from "./store.js";
import { findSame } from "./store-records.js";

/** A repeated lesson cites its first occasion and its latest ones. */
const MOST_CITED = 20;

interface Lesson {
  text: string;
  run: StoredItem;
  /** The rejected run or the failed step. */
  source: string;
  everywhere?: boolean | undefined;
}

interface Learned {
  ref: string;
  path: string;
  changes: Change[];
  duplicate: boolean;
}

/** The changes that give a run's agent a lesson, or strengthen the one that says the same. */
export async function learn(session: Session, lesson: Lesson): Promise<Learned> {
  const { text, run, source } = lesson;
  const { forBrain } = run;
  const project = lesson.everywhere ? undefined : run.project;
  const sameIn = (root: string | undefined) =>
    findSame(session, agentOf(run), { type: "lesson", text, project: root, forBrain });
  // A lesson that is widened is the one that the run's project has, and not a second beside it.
  const held = (await sameIn(project)) ?? (lesson.everywhere && (await sameIn(run.project)));
  if (!held) {
    const { ref, path, change } = await newRecord(session, {
      type: "lesson",
      brain: run.brain,
      status: "active",
      text,
      fields: {
        project,
        package: project && (await packageOf(session, text)),
        forBrain,
        run: run.ref,
        outside: run.outside,
        evidence: [{ ref: source }],
      },
    });
    return { ref, path, changes: [change], duplicate: false };
  }
  const open = await openItem(session.workspace, held);
  const cited = mergeCitations(open.item.evidence, [{ ref: source }]);
  const now = new Date().toISOString();
  const fields = {
    strength: (open.item.strength ?? 1) + 1,
    // Words that a person gives again, for a run that read nothing outside, are her own.
    ...(session.agent === undefined && !run.outside && { outside: undefined }),
    ...(lesson.everywhere && { project: undefined }),
    repeated: now,
    updated: now,
    evidence: cited.filter((_, at) => at === 0 || at > cited.length - MOST_CITED),
  };
  // A person who gives a lesson again brings it back, and the agent may no longer retire it.
  const isUnreviewed = held.author.startsWith("agent:") && held.decisions.length === 0;
  const decides = session.agent === undefined && (held.status === "retired" || isUnreviewed);
  const changes = decides
    ? await recordDecision(session, open, { status: "active", edit: { fields } })
    : editItem(open, { fields });
  return { ref: held.ref, path: held.path, changes, duplicate: true };
}
