import type * as z from "zod";
import { AcervoError, toAcervoError } from "../../errors.js";
import { parseInput } from "../workspace/input.js";
import { asCaller } from "./current-caller.js";
import { type Access, requireAccess } from "./rights.js";
import type { Session } from "./session.js";

interface Definition<Schema extends z.ZodType, Result> {
  input: Schema;
  /** What it does, such as "confirm a memory", if only a person may. False if agents may too. */
  onlyPeople: string | false;
  /** What it asks of a member or a token. Unless it says, only the owner and admins may. */
  access?: Access;
  /** Set if `run` brings the index up to date itself. */
  refreshes?: true;
  run(session: Session, input: z.output<Schema>): Promise<Result>;
}

export interface Operation<Schema extends z.ZodType, Result> {
  (session: Session, input: z.input<Schema>): Promise<Result>;
  readonly input: Schema;
}

export function requirePerson(session: Session, action: string): void {
  if (session.agent === undefined) return;
  throw new AcervoError(
    "not_permitted",
    `Only a person can ${action}, and this call acts as the agent "${session.agent}".`,
    "Agents propose, and a person decides in `acervo review`.",
  );
}

async function checkPath(session: Session, input: unknown, access: Access = "manage") {
  const namesPath = typeof input === "object" && input !== null && "path" in input;
  if (!namesPath || typeof input.path !== "string") return;
  if (access !== "manage" && access !== "import") return;
  const { keepOutOfWorkspace } = await import("./own-files.js");
  keepOutOfWorkspace(session, input.path, access === "import");
}

/** No agent is given what may be a secret, whoever wrote it and however it got into the files. */
async function asSeenBy<T>({ agent }: Session, result: T): Promise<T> {
  return agent === undefined
    ? result
    : (await import("../../text/secrets/mask.js")).maskAll(result);
}

/**
 * Everything that a door can call is made here, so that every call has its actor checked, its
 * input validated and a current index, and fails only with an AcervoError.
 */
export function operation<Schema extends z.ZodType, Result>(
  definition: Definition<Schema, Result>,
): Operation<Schema, Result> {
  async function call(session: Session, raw: z.input<Schema>): Promise<Result> {
    if (definition.onlyPeople) requirePerson(session, definition.onlyPeople);
    requireAccess(session, definition.access ?? "manage");
    const input = parseInput(definition.input, raw);
    if (session.member && !session.transfer) await checkPath(session, input, definition.access);
    const { workspace } = session;
    const attempt = async () => {
      if (!definition.refreshes) await workspace.refresh(session.quick ? "quick" : "usual");
      return definition.run(session, input);
    };
    const saves = workspace.saves;
    try {
      return await attempt();
    } catch (error) {
      if (!workspace.device.engine.discardIfDamaged(error)) throw error;
      workspace.warn("The index was damaged, and is being rebuilt from the files.");
      if (workspace.saves === saves) return attempt();
      throw new AcervoError(
        "conflict",
        "The index turned out to be damaged while this change was being stored.",
        "It rebuilds itself on the next call. Check whether the change is there before you repeat it.",
      );
    }
  }
  const guarded = (session: Session, raw: z.input<Schema>) =>
    asCaller(session, () => call(session, raw))
      .then((result) => asSeenBy(session, result))
      .catch(async (thrown: unknown) => {
        const error = toAcervoError(thrown);
        error.message = await asSeenBy(session, error.message);
        throw error;
      });
  return Object.assign(guarded, { input: definition.input });
}
