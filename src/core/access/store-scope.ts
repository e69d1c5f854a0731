import type { ExpressionBuilder } from "kysely";
import { AcervoError } from "../../errors.js";
import { storeOf } from "../../storage/layout.js";
import type { Tables } from "../../storage/tables.js";
import type { StoredItem } from "../items/item.js";
import { brainKey } from "../workspace/brain-key.js";
import { projectOf } from "../workspace/project.js";
import { homeBrain } from "./reach.js";
import { hasRemotes } from "./remote-use.js";
import type { Session } from "./session.js";
import { agentMemoryIsOn } from "./switches.js";

type Items = ExpressionBuilder<Tables, "items">;

/** Where an entry of a store was made, and so where it holds. */
export interface Place {
  project?: string | undefined;
  forBrain?: string | undefined;
}

export const placeOf = ({ project, forBrain }: StoredItem): Place => ({ project, forBrain });

/** Undefined if the workspace was opened on a brain that is missing, or closed to agents. */
async function placeIfOpen(session: Session): Promise<Place | undefined> {
  const project = (await projectOf(session))?.root;
  if (session.actor.limits.openedOn === undefined) return { project };
  const home = await homeBrain(session);
  if (home) return home.recall === "never" ? undefined : { project, forBrain: home.name };
  return hasRemotes(session) ? { project, forBrain: session.actor.limits.openedOn } : undefined;
}

export async function callersPlace(session: Session): Promise<Place> {
  if (session.actor.limits.confinedTo) {
    const message = "This agent is limited to certain brains, and has no store of its own here.";
    throw new AcervoError("not_permitted", message, "Save to a brain, or leave out Acervo-Brains.");
  }
  const place = await placeIfOpen(session);
  if (place) return place;
  throw new AcervoError(
    "not_found",
    `There is no brain called "${session.actor.limits.openedOn}" in reach, so the agent has no store for it.`,
    {
      step: "find-or-create",
      subject: "brains",
      advice: "A person can create it, or change its recall setting.",
    },
  );
}

/** Whether an entry was made for this brain or, with none named, for any. */
export function madeFor(eb: Items, brain?: string) {
  const marks = eb
    .selectFrom("labels")
    .select("item")
    .whereRef("item", "=", "items.id")
    .where("labels.kind", "=", "brain");
  return eb.exists(brain === undefined ? marks : marks.where("value", "=", brainKey(brain)));
}

/** The entries of exactly this brain, or of none. What belongs to no project holds in all. `names` are the project's. */
export const keptIn =
  ({ project, forBrain }: Place, names: string[] = []) =>
  (eb: Items) =>
    eb.and([
      eb.or([
        eb("items.project", "is", null),
        ...(project ? [eb("items.project", "in", [project, ...names])] : []),
      ]),
      forBrain === undefined ? eb.not(madeFor(eb)) : madeFor(eb, forBrain),
    ]);

/** The entries that hold in a place: those kept in it, and what a person told the agent for no brain in particular. */
const heldIn = (place: Place, names?: string[]) => (eb: Items) => {
  if (place.forBrain === undefined) return keptIn(place, names)(eb);
  const told = eb.and([
    eb("items.author", "like", "person:%"),
    keptIn({ project: place.project }, names)(eb),
  ]);
  return eb.or([keptIn(place, names)(eb), told]);
};

/** The part of its store that an agent may read here. Undefined if that is nothing. */
export async function storeScope(session: Session, agent = session.agent) {
  if (session.actor.limits.confinedTo || !session.mayUseDevice) return undefined;
  if (agent === undefined || !(await agentMemoryIsOn(session.workspace, agent))) return undefined;
  const place = await placeIfOpen(session);
  if (!place) return undefined;
  const held = heldIn(place, (await projectOf(session))?.names);
  return (eb: Items) => eb.and([eb("items.brain", "=", storeOf(agent)), held(eb)]);
}
