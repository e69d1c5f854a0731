import type * as z from "zod";
import { AcervoError, toAcervoError } from "../../errors.js";
import { brainFolder } from "../../storage/layout.js";
import { parseInput } from "../workspace/input.js";
import { type Access, requireAccess, rightFor } from "./rights.js";
import type { Session } from "./session.js";

interface Definition<Schema extends z.ZodType, Result> {
  input: Schema;
  access: Access;
  /** Set if `run` brings the index up to date itself. */
  refreshes?: true;
  run(session: Session, input: z.output<Schema>): Promise<Result>;
}

export interface Operation<Schema extends z.ZodType, Result> {
  (session: Session, input: z.input<Schema>): Promise<Result>;
  readonly input: Schema;
}

async function checkPath(session: Session, input: unknown, access: Access) {
  if (!session.actor.signedIn || session.purpose === "transfer") return;
  const namesPath = typeof input === "object" && input !== null && "path" in input;
  if (!namesPath || typeof input.path !== "string") return;
  const right = rightFor(access);
  if (right !== "manage" && right !== "import") return;
  const { keepOutOfWorkspace } = await import("./private-paths.js");
  keepOutOfWorkspace(session, input.path, right === "import");
}

/** No agent is given what may be a secret, whoever wrote it and however it got into the files. */
async function asSeenBy<T>({ agent }: Session, result: T): Promise<T> {
  if (agent === undefined) return result;
  return (await import("../../text/secrets/mask.js")).maskAll(result);
}

/**
 * Everything that a door can call is made here, so that every call has its actor checked, its
 * input validated and a current index, and fails only with an AcervoError.
 */
export function operation<Schema extends z.ZodType, Result>(
  definition: Definition<Schema, Result>,
): Operation<Schema, Result> {
  async function call(session: Session, raw: z.input<Schema>): Promise<Result> {
    const { workspace, purpose } = session;
    requireAccess(session, definition.access);
    const input = parseInput(definition.input, raw);
    await checkPath(session, input, definition.access);
    const attempt = async () => {
      const mayLag = workspace.isBusy && rightFor(definition.access) === "read";
      if (!definition.refreshes && !mayLag)
        await workspace.refresh(purpose === "hook" ? "quick" : "usual");
      const { endUser } = session.actor;
      if (endUser && !definition.refreshes && !mayLag)
        await workspace.refreshIn(brainFolder(endUser.brain));
      return session.asCall((inCall) => definition.run(inCall, input));
    };
    const { saves } = workspace.shared;
    workspace.shared.calls++;
    try {
      return await attempt();
    } catch (error) {
      if (!workspace.device.engine.discardIfDamaged(error)) throw error;
      workspace.warn("The index was damaged, and is being rebuilt from the files.");
      if (workspace.shared.saves === saves) return attempt();
      throw new AcervoError(
        "conflict",
        "The index turned out to be damaged while this change was being stored.",
        "It rebuilds itself on the next call. Check whether the change is there before you repeat it.",
      );
    } finally {
      workspace.shared.calls--;
    }
  }
  const guarded = (session: Session, raw: z.input<Schema>) =>
    call(session, raw)
      .then((result) => asSeenBy(session, result))
      .catch(async (thrown: unknown) => {
        const error = toAcervoError(thrown);
        error.message = await asSeenBy(session, error.message);
        throw error;
      });
  return Object.assign(guarded, { input: definition.input });
}
