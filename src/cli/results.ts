import type { Acervo } from "../index.js";

type Call = (...args: never[]) => Promise<unknown>;

export type Result<Of extends Call> = Awaited<ReturnType<Of>>;

/** What a call takes. The SDK checks every input, so the CLI passes on what it was given. */
export type Input<Of extends Call, Position extends number = 0> = NonNullable<
  Parameters<Of>[Position]
>;

export type Saved = Result<Acervo["memories"]["add"]>;
export type Removed = Result<Acervo["forget"]>;
export type Shown = Result<Acervo["show"]>;
export type Found = Result<Acervo["search"]>;
export type Waiting = Result<Acervo["review"]["list"]>["items"][number];
export type Decided = Result<Acervo["review"]["decide"]>;
export type BrainInfo = Result<Acervo["brains"]["show"]>;
