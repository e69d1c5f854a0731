import { call } from "../row.js";

const adding = () => import("../../content/history/add-chat.js");
const chats = () => import("../../agents/assistant/chats/chats.js");
const history = () => import("../../search/history.js");
const importing = () => import("../../content/history/import-history.js");
const links = () => import("../../agents/assistant/chats/share-links.js");
const restoring = () => import("../../agents/assistant/chats/restore.js");
const sending = () => import("../../agents/assistant/chats/send.js");
const sharing = () => import("../../agents/assistant/chats/sharing.js");

export const chatCalls = {
  history: {
    /** The chats of other applications that are kept on this device, newest first. */
    list: call("GET /api/history", history, "listHistory"),
    show: call("GET /api/history/{ref}", history, "showHistory"),
    search: call("POST /api/history/search", history, "searchHistory"),
    /** Reads transcripts at a path or, without one, where the known clients keep them. */
    import: call("POST /api/history/import path", importing, "importHistory", { heavy: true }),
    add: call("POST /api/history", adding, "addChat"),
  },
  chats: {
    /** Starts a chat with the assistant. It has no brain unless one is given. */
    create: call("POST /api/chats", chats, "createChat"),
    /** The chats without their messages, the last used first. */
    list: call("GET /api/chats", chats, "listChats"),
    /** A chat with its messages, and any reply under way as far as it has got. */
    show: call("GET /api/chats/{id}", chats, "showChat"),
    rename: call("PATCH /api/chats/{id}", chats, "renameChat"),
    /** Chooses the brain for the replies from now on. `null` is none. */
    link: call("POST /api/chats/{id}/link", chats, "linkChat"),
    /** Stores a message, then streams the reply, which goes on even if you stop reading. */
    send: call("POST /api/chats/{id}/messages", sending, "sendMessage", { streams: true }),
    /** Answers the last message again, with the brain linked now. If that fails, the old reply stays. */
    regenerate: call("POST /api/chats/{id}/regenerate", sending, "regenerateReply", {
      streams: true,
    }),
    /** Replaces a message and answers it. It and all after it become one of the chat's `versions`. */
    edit: call("POST /api/chats/{id}/edit", sending, "editMessage", { streams: true }),
    /** Brings back one of the chat's `versions`. What stood in its place becomes one. */
    restore: call("POST /api/chats/{id}/restore", restoring, "restoreVersion"),
    /** Ends the reply under way, in whichever process, and keeps what it has said. */
    stop: call("POST /api/chats/{id}/stop", sending, "stopReply"),
    /** A copy with the same brain, up to and with `message` if that is given. */
    fork: call("POST /api/chats/{id}/fork", chats, "forkChat"),
    /** Gives the chat a `share` token, which lets anyone read its words, or opens it to the `workspace`. */
    share: call("POST /api/chats/{id}/share", sharing, "shareChat"),
    /** Revokes that token for good, or closes the chat to the `workspace`. */
    unshare: call("DELETE /api/chats/{id}/share", sharing, "unshareChat"),
    /** The caller's chats that are shared by link, and for the owner and admins also the members'. */
    links: call("GET /api/chat-links", links, "listLinks"),
    /** Ends the link of one of those chats. */
    revokeLink: call("DELETE /api/chat-links/{id}", links, "revokeLink"),
    /** What a token shows: the words, without look-ups, saves, citations or brain. */
    shared: call("GET /api/shared/{token}", sharing, "showSharedChat", { open: true }),
    /** A new chat with those words and no brain. */
    forkShared: call("POST /api/shared/{token}/fork", sharing, "forkSharedChat"),
    /** Deletes a chat and its transcript. What it saved stays. */
    delete: call("DELETE /api/chats/{id}", chats, "deleteChat"),
  },
};
