import { beforeEach } from "vitest";

/** The tests that the `postgres` project skips: by reason, the file and a part of each name. */
const folderOnly = {
  "It is about SQLite's file.": {
    "workspace/storage": ["the index is deleted under them", "the index > changes no answer"],
    "search/keywords": ["began a page of the index"],
  },
  "It is about the folder's journal.": { "workspace/storage": ["killed at its rename"] },
  "It is about files on a disk: their place, watching, modes, times or torn lines.": {
    "workspace/storage": ["files changed by hand", "refuses a newer format"],
    "workspace/audit-log": ["passes over a torn line"],
    "folders/folders": ["own files are not indexed twice"],
    "remote/move": ["hidden files stay behind"],
    "sources/notes": ["a rewrite that keeps size and time"],
  },
  "It is about when the folder is created. The first call of any kind creates a schema.": {
    "workspace/storage": ["creates nothing for a read"],
    "sources/import": ["a workspace inside the folder is left out"],
    "cli/usage": ["reading creates no workspace"],
    "mcp/protocol": ["starting the server creates no workspace"],
  },
};

beforeEach(({ task, skip }) => {
  for (const [reason, files] of Object.entries(folderOnly)) {
    const names = files[task.file.name.replace(/^test\/|\.test\.ts$/g, "")] ?? [];
    if (names.some((name) => task.fullTestName.includes(name))) skip(reason);
  }
});
