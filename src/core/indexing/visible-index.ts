import { namesAnothersFile } from "../access/brain-owner.js";
import { hasEndUsers } from "../access/end-user.js";
import { hiddenBrains } from "../access/reach.js";
import type { Session } from "../access/session.js";
import { type IndexProblem, indexProblems } from "./problems.js";
import { type VectorState, vectorState } from "./vector-state.js";

// The index as it is for one caller, since even a count would tell of a hidden brain.

export const hidesAny = async (session: Session) =>
  (await hiddenBrains(session)).length > 0 || (await hasEndUsers(session));

const seesAll = async (session: Session) =>
  session.agent === undefined && session.mayUseDevice && !(await hidesAny(session));

export async function visibleVectors(session: Session): Promise<VectorState> {
  const { db, engine } = session.workspace;
  const whole = await vectorState(session.workspace);
  if (await seesAll(session)) return whole;
  const items = (await session.store.items()).select("id");
  const { count } = await db
    .withTables<{ passages: { item: number } }>()
    .selectFrom("passages")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where("item", "in", items)
    .executeTakeFirstOrThrow();
  const passages = Number(count);
  const backlog = await engine.passages.survey({ inForceIn: [], items }, 1);
  const embedded = Math.min(whole.embedded, passages - backlog.pending);
  return { ...whole, passages, embedded, pending: Math.min(whole.pending, passages - embedded) };
}

export async function visibleProblems(session: Session, { db } = session.workspace) {
  const hidden = (await hiddenBrains(session)).map((name) => `brains/${name}/`);
  const isHidden = (path: string) =>
    hidden.some((folder) => path.startsWith(folder)) ||
    (!session.mayUseDevice && !path.startsWith("brains/"));
  // The words of a problem can name the file that has the same id.
  const isTelling = ({ path, problem }: IndexProblem) =>
    isHidden(path) ||
    namesAnothersFile(`${path} ${problem}`, session.handle) ||
    hidden.some((folder) => problem.includes(folder));
  return (await indexProblems(db)).filter((problem) => !isTelling(problem));
}
