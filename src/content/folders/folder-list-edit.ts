import { resolve } from "node:path";
import { isMap, parseDocument } from "yaml";
import { withHome } from "../../text/home-path.js";

/** Sets one folder's switch, or takes the folder out. Comments and other entries stay. */
export function editFolderList(text: string, path: string, auto: boolean | undefined): string {
  const document = parseDocument(text);
  const { contents } = document;
  const keys = isMap(contents) ? contents.items.map(({ key }) => String(key)) : [];
  const written = keys.filter((key) => resolve(withHome(key)) === path);
  if (isMap(contents)) contents.flow = false;
  if (auto === undefined) for (const key of written) document.delete(key);
  else document.set(written.at(-1) ?? path, auto ? "auto" : "manual");
  return document.toString({ lineWidth: 0 });
}
