import type { Session } from "../../core/access/session.js";
import { projectAt, projectOf, readLinks } from "../../core/workspace/project.js";
import { formsOfPath, hidePath, isHiddenPath, namesIn } from "../../text/hidden-path.js";

/** The project folder behind a `root` that an export or a push hid, if this machine knows it. */
export async function recognisedRoot(session: Session, root: string): Promise<string> {
  if (!isHiddenPath(root)) return root;
  const links = await readLinks(session.workspace);
  const linked = [...links.keys()].map((folder) => projectAt(folder, links).root);
  const known = [(await projectOf(session))?.root ?? process.cwd(), ...linked];
  return known.find((folder) => formsOfPath(folder).includes(root)) ?? root;
}

/** The same for a file that was cited by its whole path, if it is indexed here. */
export async function recognisedFile({ store }: Session, path: string): Promise<string> {
  if (!isHiddenPath(path)) return path;
  const rows = await (await store.itemsForChecks())
    .select("ref")
    .where("type", "=", "file")
    .where("ref", "like", `%/${namesIn(path).at(-1)}`)
    .execute();
  const files = rows.map(({ ref }) => ref.slice("file:".length));
  return files.find((file) => hidePath(file, 1) === path) ?? path;
}
