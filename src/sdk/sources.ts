import type { ConversationInput } from "../sources/conversation-input.js";
import type { ExportOptions } from "../sources/export/export-zip.js";
import type { ImportOptions } from "../sources/import/import-notes.js";
import type { NoteTreeInput } from "../sources/note-tree.js";
import type { NoteEdit, NoteInput } from "../sources/notes.js";
import type { Session } from "../workspace/session.js";
import { itemCalls } from "./item-calls.js";
import { versionCalls } from "./versions.js";

function sourceApi(session: Session, type: "note" | "conversation") {
  const { reading, stepTo, remove } = itemCalls(session, type);
  return {
    ...reading,
    /** Lets in what an agent proposed. */
    confirm: stepTo("confirmed"),
    /** Turns down what an agent proposed. */
    reject: stepTo("rejected"),
    /** Deletes it for good. From an agent, this is a proposal. */
    remove,
  };
}

export function sourcesApi(session: Session) {
  return {
    notes: {
      ...sourceApi(session, "note"),
      /** Stores a note in a file of its own. An agent's note waits for a person. */
      add: async (input: NoteInput) =>
        (await import("../sources/notes.js")).addNote(session, input),
      /**
       * Changes a note, unless it no longer has the title and text given as `base`. An agent gets
       * back a proposed version, and the note stays as it is.
       */
      edit: async (ref: string, edit: NoteEdit) =>
        (await import("../sources/notes.js")).editNote(session, { ...edit, ref }),
      /** The notes in their folders, brain by brain. */
      tree: async (input: NoteTreeInput = {}) =>
        (await import("../sources/note-tree.js")).noteTree(session, input),
      /** Moves a note to another folder or brain. Its ref, and links to and from it, keep working. */
      move: itemCalls(session, "note").move,
      ...versionCalls(session, "note"),
    },
    /** The bytes of a file that a note or article links to, given the link as written. */
    attachment: async (ref: string, link: string) =>
      (await import("../sources/attachment.js")).readAttachment(session, { ref, link }),
    /** Writes the named brain, or else every brain, to a zip that `import` reads back. */
    export: async (path?: string, options: ExportOptions = {}) =>
      (await import("../sources/export/export-zip.js")).exportZip(session, { ...options, path }),
    conversations: {
      ...sourceApi(session, "conversation"),
      /** Stores messages. Adding the same id again appends only those that are new. */
      add: async (input: ConversationInput) =>
        (await import("../sources/conversations.js")).addConversation(session, input),
    },
    /** Converts a document, a folder, a zip or an export into notes. A repeat updates them. */
    import: async (path: string, options: ImportOptions = {}) =>
      (await import("../knowledge/import-articles.js")).importPath(session, {
        ...options,
        path,
      }),
  };
}
