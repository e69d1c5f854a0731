import { redactDeep } from "../../text/secrets/secrets.js";
import type { Session } from "../access/session.js";

export const keepsGuesses = ({ agent, actor }: Session) => agent === undefined && !actor.endUser;

/**
 * What a caller wrote, as it may be stored. Keys of a known shape always go. A guess stays as a
 * person typed it, since it may be wrong, and is masked on its way to an agent or a model.
 */
export const redactInput = <T>(session: Session, value: T) =>
  redactDeep(value, { keepGuesses: keepsGuesses(session) });
