import { createHash } from "node:crypto";

/** A short content hash. Evidence stores these, so the method is part of the file format. */
export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}
