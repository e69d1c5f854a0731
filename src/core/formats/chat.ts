import * as z from "zod";

// Each shape is a schema too, as it is read back from a file that a person may have edited.

const lookup = z.object({
  tool: z.string(),
  query: z.string(),
  count: z.number(),
  hits: z.array(
    z.object({
      ref: z.string(),
      title: z.string(),
      line: z.string(),
      similarity: z.number().optional(),
      weak: z.literal(true).optional(),
    }),
  ),
});

const save = z.object({
  ref: z.string(),
  text: z.string(),
  kind: z.enum(["save", "remove"]),
  /** What has become of it, which `show` looks up with its present text. `gone` means that it was deleted. */
  status: z.string().optional(),
});

const said = {
  id: z.string(),
  /** `person:NAME`, or `agent:assistant`. */
  author: z.string(),
  at: z.string(),
  text: z.string(),
};

const question = z.object({
  ...said,
  role: z.literal("user"),
  /** Stands for every message before this one, in what the model is sent. */
  summary: z.object({ id: z.string(), text: z.string() }).optional(),
});

export const replySchema = z.object({
  ...said,
  role: z.literal("assistant"),
  status: z.enum(["replying", "done", "stopped", "failed"]),
  /** The brain that was linked when the reply began. */
  brain: z.string().optional(),
  lookups: z.array(lookup),
  saves: z.array(save),
  notices: z.array(z.object({ code: z.string(), message: z.string() })),
  citations: z.array(z.string()),
  usage: z.object({ input: z.number(), output: z.number() }).optional(),
  error: z.object({ code: z.string(), message: z.string(), hint: z.string() }).optional(),
});

export const messagesSchema = z.array(z.discriminatedUnion("role", [question, replySchema]));

export const versionsSchema = z.array(
  z.object({
    id: z.string(),
    /** Who took these messages out of the chat, and when. */
    by: z.string(),
    at: z.string(),
    /** The id of the message that they followed. Absent if they began the chat. */
    after: z.string().optional(),
    /** Set if the chat was open to the workspace then. Otherwise only its maker sees them. */
    workspace: z.literal(true).optional(),
    messages: messagesSchema,
  }),
);

export const headSchema = z.object({
  id: z.string(),
  /** Empty until the first message, or a rename, gives it one. */
  title: z.string(),
  author: z.string(),
  created: z.string(),
  updated: z.string(),
  brain: z.string().optional(),
  /** The name of the linked brain that was deleted, until a new choice is made. */
  deletedBrain: z.string().optional(),
  /** Whose it is, if not the owner's, as in the names of their personal brains. */
  maker: z.string().optional(),
  /** Set while every member can read it and write in it. */
  workspace: z.literal(true).optional(),
  /** The token of its read-only link. */
  share: z.string().optional(),
});

export type ChatLookup = z.infer<typeof lookup>;
export type ChatSave = z.infer<typeof save>;
export type ChatQuestion = z.infer<typeof question>;
export type ChatReply = z.infer<typeof replySchema>;
export type ChatMessage = ChatQuestion | ChatReply;
export type ChatVersion = z.infer<typeof versionsSchema>[number];
export type ChatInfo = z.infer<typeof headSchema>;

export interface Chat extends ChatInfo {
  /** A reply that is under way comes last, as far as it has got. */
  messages: ChatMessage[];
  /** What edits, regenerations and restores took out of it, oldest first. */
  versions: ChatVersion[];
  /** The ref of its transcript in the chat history, once it has one. */
  transcript?: string;
}

/** All that a read-only link shows. */
export interface SharedChat {
  title: string;
  messages: Pick<ChatMessage, "role" | "at" | "text">[];
}

export type ChatEvent =
  | { type: "started"; chat: Chat }
  | { type: "text"; delta: string }
  | { type: "lookup"; lookup: ChatLookup }
  | ({ type: "saved" } & ChatSave)
  | { type: "notice"; code: string; message: string }
  | { type: "done"; reply: ChatReply };
