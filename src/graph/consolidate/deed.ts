import { AcervoError } from "../../errors.js";
import type { StoredItem } from "../../records/item.js";
import { isInForce } from "../../records/life-cycles.js";
import { findExactly } from "../../records/lookup.js";
import type { Change } from "../../storage/engine.js";
import { fold } from "../../text/fold.js";
import type { Session } from "../../workspace/session.js";
import type { Graph, GraphEntity } from "../model.js";
import type { Trace } from "./plan.js";

export interface Scene {
  session: Session;
  proposal: StoredItem;
  graph: Graph;
}

/** How one kind of proposal is carried out and taken back. Neither saves anything itself. */
export interface Deed<Plan> {
  apply(scene: Scene, plan: Plan): Promise<{ changes: Change[]; trace?: Trace }>;
  undo(scene: Scene, plan: Plan, trace: Trace): Promise<Change[]>;
}

export function overtaken({ proposal }: Scene, cause: string): AcervoError {
  const { ref, status } = proposal;
  return new AcervoError(
    "conflict",
    `${ref} has been overtaken: ${cause}.`,
    status === "proposed"
      ? `Nothing was changed. Run \`acervo consolidate\` for fresh proposals, then \`acervo proposals apply --reject ${ref}\`.`
      : "Nothing was changed. Take back the later change first.",
  );
}

export const keyIn = (graph: Graph, name: string) => graph.names.get(fold(name)) ?? fold(name);

export function requireEntity(scene: Scene, name: string): GraphEntity {
  const entity = scene.graph.entities.get(keyIn(scene.graph, name));
  if (!entity) throw overtaken(scene, `no record in force names "${name}" any more`);
  return entity;
}

export async function findInBrain({ session, graph }: Scene, ref: string) {
  const item = await findExactly(session, ref, graph.brain);
  return item?.brain === graph.brain ? item : undefined;
}

export async function requireInForce(scene: Scene, ref: string): Promise<StoredItem> {
  const item = await findInBrain(scene, ref);
  if (!item) throw overtaken(scene, `${ref} is no longer in this brain`);
  if (!isInForce(item)) throw overtaken(scene, `${ref} is now ${item.status}`);
  return item;
}
