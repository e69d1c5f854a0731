import { linkName } from "../../text/wikilink.js";
import { idOf } from "./refs.js";

/** The paths that a link may give for an item, as it may leave out the id that ends a file's name. */
export const pathsOf = ({ path, ref }: { path: string; ref: string }) => [
  path,
  path.replace(`-${idOf(ref)}.md`, ".md"),
];

/** What a wikilink may call the item at a path: its file name, with any of the folders above it. */
export function namesOfPath(path: string): string[] {
  const parts = path.split("/").slice(3);
  return parts.map((_, index) => linkName(parts.slice(index).join("/")));
}
