import { beforeEach } from "vitest";

/** The tests that the `postgres` project skips: by reason, the file and how each name starts. */
const folderOnly = {};

beforeEach(({ task, skip }) => {
  for (const [reason, files] of Object.entries(folderOnly)) {
    const names = files[task.file.name.replace(/^test\/|\.test\.ts$/g, "")] ?? [];
    if (names.some((name) => task.name.startsWith(name))) skip(reason);
  }
});
