import { call } from "../row.js";
import { list, move, remove, show, step, versions } from "./items.js";

const articles = () => import("../../content/articles/articles.js");
const attachment = () => import("../../content/notes/attachment.js");
const browse = () => import("../../content/folders/browse.js");
const conversations = () => import("../../agents/capture/user-conversation.js");
const folders = () => import("../../content/folders/folders.js");
const imports = () => import("../../content/articles/import-articles.js");
const listing = () => import("../../content/records/list.js");
const notes = () => import("../../content/notes/notes.js");
const crossing = () => import("../remote/crossing-evidence.js");
const outgoing = () => import("../../content/export/outgoing.js");
const scan = () => import("../../content/folders/scan.js");
const stopping = () => import("../../content/import/stopping.js");
const tree = () => import("../../content/notes/note-tree.js");
const zip = () => import("../../content/export/export-zip.js");

const ON_DISK = { place: "brain", disk: "only" } as const;

export const sourceCalls = {
  notes: {
    /** Stores a note in a file of its own. An agent's note waits for a person. */
    add: call("POST /api/notes", notes, "addNote", { place: "write", gives: ["note"] }),
    /**
     * Changes a note, unless it no longer has the title and text given as `base`. An agent gets
     * back a proposed version, and the note stays as it is.
     */
    edit: call("PATCH /api/notes/{ref}", notes, "editNote", { place: "ref", gives: ["note"] }),
    list: list("notes", "note"),
    show: show("notes", "note"),
    /** The notes in their folders, brain by brain. */
    tree: call("GET /api/note-tree", tree, "noteTree", { place: "brain" }),
    confirm: step("notes/{ref}/confirm", "note", "confirmed"),
    reject: step("notes/{ref}/reject", "note", "rejected"),
    /** Moves a note to another folder or brain. Its ref, and links to and from it, keep working. */
    move: move("notes", "note"),
    /** Deletes it for good. From an agent, this is a proposal. */
    remove: remove("notes", "note"),
    ...versions("notes", "note"),
  },
  conversations: {
    /** Stores messages. Adding the same id again appends only those that are new. */
    add: call("POST /api/conversations", conversations, "addConversation", {
      place: "write",
      gives: ["conversation"],
    }),
    list: list("conversations", "conversation"),
    show: show("conversations", "conversation"),
    confirm: step("conversations/{ref}/confirm", "conversation", "confirmed"),
    reject: step("conversations/{ref}/reject", "conversation", "rejected"),
    /** Deletes it for good. From an agent, this is a proposal. */
    remove: remove("conversations", "conversation"),
  },
  articles: {
    /** Stores an article in a knowledge base. It is a draft unless `publish` is set. */
    add: call("POST /api/articles", articles, "addArticle", { place: "write", gives: ["article"] }),
    /** Changes the draft. Search keeps the last published version. */
    edit: call("PATCH /api/articles/{ref}", articles, "editArticle", {
      place: "ref",
      gives: ["article"],
    }),
    /** Newest first, each as published if it ever was. Agents see no drafts. */
    list: call("GET /api/articles", listing, "listItems", {
      place: "brain",
      fixed: { type: "article" },
      gives: ["article"],
    }),
    /** As last saved, with `published` if that differs. An agent gets the published version. */
    show: call("GET /api/articles/{ref}", articles, "showArticle", {
      place: "ref",
      gives: ["article"],
    }),
    /** Makes it, as last saved, the version that search and agents get, if it still reads as `base`. */
    publish: call("POST /api/articles/{ref}/publish", articles, "publishArticle", {
      place: "ref",
      gives: ["article"],
    }),
    /** Publishes every draft of one knowledge base. */
    publishAll: call("POST /api/articles/publish", articles, "publishAllArticles", {
      heavy: true,
      place: "brain",
    }),
    /** Deletes both versions for good. From an agent, this is a proposal. */
    remove: remove("articles", "article"),
    ...versions("articles", "article"),
  },
  folders: {
    /** The sub-folders of a path, or of the home folder, for picking one. */
    browse: call("GET /api/folders/browse path", browse, "browseFolders"),
    /** Says what adding a folder would index and skip, and how long it would take. Stores nothing. */
    scan: call("POST /api/folders/scan path", scan, "scanFolder", { ...ON_DISK, heavy: true }),
    /** Indexes a folder where it is. Resolves when keywords find it; `sync()` adds the vectors. */
    add: call("POST /api/folders path", folders, "addFolder", { ...ON_DISK, heavy: true }),
    list: call("GET /api/folders", folders, "listFolders", ON_DISK),
    /** Takes a folder out of the index. Its files are not touched. */
    remove: call("DELETE /api/folders path", folders, "removeFolder", { ...ON_DISK, heavy: true }),
    /** Reads what changed in one folder, or in all. */
    reindex: call("POST /api/folders/reindex path", folders, "reindexFolders", {
      ...ON_DISK,
      heavy: true,
    }),
  },
  /** What to ask a person about before an export, a push or a pull. */
  transfers: {
    /** The secrets and guesses in the named brain, or else in every brain. */
    secrets: call("GET /api/transfers/secrets", outgoing, "listSecrets", {
      heavy: true,
      place: "brain",
    }),
    /** The evidence that would no longer open if the named brain moved to another place. */
    evidence: call("GET /api/transfers/evidence", crossing, "crossingEvidence", {
      heavy: true,
      place: "brain",
    }),
  },
  /** The bytes of a file that a note or article links to, given the link as written. */
  attachment: call("SDK ref link", attachment, "readAttachment", {
    place: "ref",
    disk: "attachment",
  }),
  /** Converts a document, a folder, a zip or an export into notes. A repeat updates them. */
  import: call("POST /api/import path", imports, "importPath", {
    heavy: true,
    place: "import",
    disk: "upload",
  }),
  /** Stops the caller's imports and crawls. It is heavy so that it reaches the process that makes them. */
  stopImports: call("POST /api/import/stop", stopping, "stopImports", { heavy: true }),
  /** Writes the named brain, or else every brain, to a zip that `import` reads back. */
  export: call("SDK path", zip, "exportZip", { heavy: true, place: "brain", disk: "download" }),
};
