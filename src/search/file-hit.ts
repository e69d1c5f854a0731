import { join, relative, sep } from "node:path";
import { writeFileRef } from "../core/items/file-ref.js";
import { isWithin, type Project } from "../core/workspace/project.js";
import type { Hit } from "./hit.js";

/** Gives a hit in an indexed file its place, and a ref that opens just that place for this caller. */
export function placeInFile({ lines, ...hit }: Hit, folder: string, project?: Project): Hit {
  const file = join(folder, hit.title);
  const inProject = project && isWithin(project.checkout, file);
  const path = (inProject ? relative(project.checkout, file) : file).replaceAll(sep, "/");
  // The index keeps a PDF's page where other passages have their lines.
  const place = lines && (/\.pdf$/i.test(file) ? { page: lines[0] } : { lines });
  return { ...hit, ref: writeFileRef({ path, ...place }), path: hit.title, folder, ...place };
}
