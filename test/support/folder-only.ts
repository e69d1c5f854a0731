import { beforeEach } from "vitest";

/** The tests that the `postgres` project skips: by reason, the file and a part of each name. */
const folderOnly = {
  "It is about SQLite's file.": {
    "core/storage": ["the index is deleted under them", "the index > changes no answer"],
    "search/keywords": ["began a page of the index"],
  },
  "It is about the folder's journal.": { "core/storage": ["killed at its rename"] },
  "It is about files on a disk: their place, watching, modes, times or torn lines.": {
    "core/storage": ["files changed by hand", "refuses a newer format"],
    "admin/audit-log": ["passes over a torn line"],
    "content/folders/folders": ["own files are not indexed twice"],
    "calls/remote/move": ["hidden files stay behind"],
    "content/notes/notes": ["a rewrite that keeps size and time"],
  },
  "It is about when the folder is created. The first call of any kind creates a schema.": {
    "core/storage": ["creates nothing for a read"],
    "content/import/import": ["a workspace inside the folder is left out"],
    "doors/cli/usage": ["reading creates no workspace"],
    "doors/mcp/protocol": ["starting the server creates no workspace"],
  },
};

beforeEach(({ task, skip }) => {
  for (const [reason, files] of Object.entries(folderOnly)) {
    const names = files[task.file.name.replace(/^test\/|\.test\.ts$/g, "")] ?? [];
    if (names.some((name) => task.fullTestName.includes(name))) skip(reason);
  }
});
