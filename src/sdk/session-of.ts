import type { Session } from "../workspace/session.js";
import type { Acervo } from "./acervo.js";

export const SESSION = Symbol.for("acervo.session");

/** For the doors that need more of an open workspace than its public calls. */
export const sessionOf = (acervo: Acervo) => (acervo as Acervo & { [SESSION]: Session })[SESSION];
