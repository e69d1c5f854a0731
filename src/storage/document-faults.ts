import { AcervoError } from "../errors.js";

export const inTheWay = (path: string) =>
  new AcervoError(
    "conflict",
    `Something else is already at ${path}.`,
    "Move or delete it, or choose another name. Nothing was changed.",
  );

export const overLimit = (size: number, maxBytes: number) =>
  new AcervoError(
    "invalid_input",
    `It is ${Math.ceil(size / 1e6)} MB, over the limit of ${maxBytes / 1e6} MB.`,
    "Split it into smaller files.",
  );
