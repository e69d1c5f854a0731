import type { ExpressionBuilder } from "kysely";
import { storeOf } from "../storage/layout.js";
import type { Tables } from "../storage/tables.js";
import { projectOf } from "../workspace/project.js";
import { isVisitor, type Session } from "../workspace/session.js";
import { agentMemoryIsOn } from "./switches.js";

type Items = ExpressionBuilder<Tables, "items">;

export const projectRoot = async (session: Session) => (await projectOf(session))?.root;

/** What belongs to no project holds in all of them. */
export const heldIn = (root: string | undefined) => (eb: Items) =>
  eb.or([eb("items.project", "is", null), ...(root ? [eb("items.project", "=", root)] : [])]);

/** The part of its store that an agent may read here. Undefined if that is nothing. */
export async function storeScope(session: Session, agent = session.agent) {
  if (session.confinedTo || isVisitor(session)) return undefined;
  if (agent === undefined || !(await agentMemoryIsOn(session.workspace, agent))) return undefined;
  const here = heldIn(await projectRoot(session));
  return (eb: Items) => eb.and([eb("items.brain", "=", storeOf(agent)), here(eb)]);
}
