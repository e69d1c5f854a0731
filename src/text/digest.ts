import { hash } from "node:crypto";

/** A short content hash. Evidence stores these, so the method is part of the file format. */
export function digest(content: string | Uint8Array): string {
  return hash("sha256", content).slice(0, 16);
}
