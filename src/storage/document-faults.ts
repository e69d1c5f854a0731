import { AcervoError } from "../errors.js";

/** Its cause has the code that a disk would give, so that callers need not know the engine. */
export const inTheWay = (path: string) =>
  new AcervoError(
    "conflict",
    `Something else is already at ${path}.`,
    "Move or delete it, or choose another name. Nothing was changed.",
    { cause: Object.assign(new Error(path), { code: "EEXIST" }) },
  );

export const overLimit = (size: number, maxBytes: number) =>
  new AcervoError(
    "invalid_input",
    `It is ${Math.ceil(size / 1e6)} MB, over the limit of ${maxBytes / 1e6} MB.`,
    "Split it into smaller files.",
  );
