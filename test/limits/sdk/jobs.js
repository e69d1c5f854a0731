import { archives } from "./archives.js";
import { crawls } from "./crawls.js";
import { fields } from "./fields.js";
import { files } from "./files.js";
import { transcripts } from "./transcripts.js";
import { workspace } from "./workspace.js";

/** The cases of each process. One goes past its limit, and returns what it was told or counted. */
export const jobs = {
  "calls and files": { ...fields, ...workspace, ...files, ...archives },
  crawls,
  transcripts,
};
