import {
  type KnownBrain,
  listedBrains,
  namedFor,
  readableBrains,
  requireBrain,
} from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { knowledgeOf } from "../../core/formats/article-file.js";
import { KNOWLEDGE_BASE } from "../../core/workspace/brain-file.js";
import { AcervoError } from "../../errors.js";

export const fieldsOf = (session: Session, brain: KnownBrain) =>
  knowledgeOf(session.workspace.engine.documents, brain.name);

export async function basesAmong(session: Session, brains: KnownBrain[]): Promise<KnownBrain[]> {
  const fields = await Promise.all(brains.map((brain) => fieldsOf(session, brain)));
  return brains.filter((_, index) => fields[index]?.kind === KNOWLEDGE_BASE);
}

export async function requireKnowledgeBase(session: Session, name: string): Promise<KnownBrain> {
  const brain = await requireBrain(session, name);
  if ((await fieldsOf(session, brain)).kind === KNOWLEDGE_BASE) return brain;
  throw new AcervoError("invalid_input", `The brain "${brain.name}" is not a knowledge base.`, {
    step: "find-or-create",
    subject: "kb",
  });
}

/** The knowledge base that articles go to: the one named, or else the only one in reach. */
export async function destinationBase(session: Session): Promise<KnownBrain> {
  if (session.brain !== undefined) return requireKnowledgeBase(session, session.brain);
  const bases = await basesAmong(session, await listedBrains(session));
  const [only, another] = bases;
  if (only && !another) return only;
  throw new AcervoError(
    "invalid_input",
    only
      ? `There are several knowledge bases: ${bases.map((base) => base.name).join(", ")}.`
      : "There is no knowledge base in reach to hold articles.",
    only ? { step: "name-brain" } : { step: "find-or-create", subject: "kb" },
  );
}

/** Whether the caller named a brain that is a knowledge base. */
export async function namesBase(session: Session): Promise<boolean> {
  const brain = session.brain && namedFor(session, await readableBrains(session), session.brain);
  return !!brain && (await fieldsOf(session, brain)).kind === KNOWLEDGE_BASE;
}
