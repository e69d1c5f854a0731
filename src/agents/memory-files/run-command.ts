import { operation } from "../../core/access/operation.js";
import type { Writer } from "../../core/access/scoped-store.js";
import { parseInput } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { redact } from "../../text/secrets/secrets.js";
import { writeStore } from "../store/store.js";
import { type Command, commandInput, isWithin, pathField, ROOT } from "./command.js";
import { type FileStore, type MemoryFile, openFiles } from "./file-store.js";
import { inserted, replaced } from "./text-edits.js";
import { fileView, listing, numbered } from "./views.js";

const SNIPPET_LINES = 2;
const VALID_PATH = ". Please provide a valid path.";
const VIEW_ROOT = `View ${ROOT} to see what is there. Nothing was changed.`;

interface MemoryReply {
  /** What the model is told. */
  text: string;
  redacted?: number;
}

type Outcome = MemoryReply & { changes: Change[] };

const missing = (path: string, ending = "") =>
  new AcervoError("not_found", `The path ${path} does not exist${ending}`, VIEW_ROOT);

const conflict = (message: string) => new AcervoError("conflict", message, VIEW_ROOT);

const fileAt = ({ files }: FileStore, path: string) => files.find((file) => file.path === path);

const filesIn = ({ files }: FileStore, path: string) =>
  files.filter((file) => isWithin(file.path, path));

const exists = (store: FileStore, path: string) => path === ROOT || filesIn(store, path).length > 0;

function requireFree(store: FileStore, path: string, what: string): void {
  if (exists(store, path)) throw conflict(`${what} ${path} already exists`);
  const parent = store.files.find((file) => isWithin(path, file.path));
  if (parent) throw conflict(`The path ${parent.path} is a file, not a directory`);
}

/** The file or the files of the folder that a command removes or moves. */
function requireFiles(store: FileStore, path: string, action: string): MemoryFile[] {
  if (path === ROOT) {
    throw new AcervoError(
      "invalid_input",
      `Cannot ${action} the ${ROOT} directory itself`,
      VIEW_ROOT,
    );
  }
  const files = filesIn(store, path);
  if (files.length === 0) throw missing(path);
  return files;
}

async function view(store: FileStore, { path, view_range }: Command<"view">): Promise<string> {
  const file = fileAt(store, path);
  if (file) return fileView(path, await file.read(), view_range);
  if (!exists(store, path)) throw missing(path, VALID_PATH);
  return listing(path, store.files);
}

async function create(store: FileStore, { path, file_text }: Command<"create">): Promise<Outcome> {
  requireFree(store, path, "File");
  const { text, count } = redact(file_text);
  const changes = await store.create(path, text);
  return { changes, redacted: count, text: `File created successfully at: ${path}` };
}

// An edit redacts the whole file, since a value becomes a secret by what stands beside it.

async function replace(store: FileStore, input: Command<"str_replace">): Promise<Outcome> {
  const file = fileAt(store, input.path);
  if (!file) throw missing(input.path, VALID_PATH);
  const { text: edited, line } = replaced(await file.read(), input);
  const { text, count } = redact(edited);
  const snippet = numbered(text, Math.max(line - SNIPPET_LINES, 1), line + SNIPPET_LINES);
  return {
    changes: await file.write(text),
    redacted: count,
    text: `The memory file has been edited. Here is the snippet showing the change (with line numbers):\n${snippet}`,
  };
}

async function insert(store: FileStore, input: Command<"insert">): Promise<Outcome> {
  const file = fileAt(store, input.path);
  if (!file) throw missing(input.path);
  const { text, count } = redact(inserted(await file.read(), input));
  const changes = await file.write(text);
  return { changes, redacted: count, text: `The file ${input.path} has been edited.` };
}

function remove(store: FileStore, { path }: Command<"delete">): Outcome {
  const changes = requireFiles(store, path, "delete").map((file) => file.remove());
  return { changes, text: `Successfully deleted ${path}` };
}

async function rename(store: FileStore, input: Command<"rename">): Promise<Outcome> {
  const { old_path: from, new_path: to } = input;
  const files = requireFiles(store, from, "rename");
  requireFree(store, to, "The destination");
  if (isWithin(to, from)) throw conflict(`Cannot move ${from} into itself`);
  const changes: Change[] = [];
  for (const file of files) {
    changes.push(...(await file.move(parseInput(pathField, to + file.path.slice(from.length)))));
  }
  return { changes, text: `Successfully renamed ${from} to ${to}` };
}

function change(store: FileStore, input: Exclude<Command<string>, Command<"view">>) {
  switch (input.command) {
    case "create":
      return create(store, input);
    case "str_replace":
      return replace(store, input);
    case "insert":
      return insert(store, input);
    case "delete":
      return remove(store, input);
    case "rename":
      return rename(store, input);
  }
}

export const runMemoryCommand = operation({
  input: commandInput,
  access: { agentsToo: "remember" },
  async run(session, input): Promise<MemoryReply> {
    const { endUser } = session.actor;
    if (input.command === "view") {
      const store = endUser ? session.store : session.device;
      return { text: await view(await openFiles(session, store), input) };
    }
    const write = async ({ store, save }: Writer): Promise<MemoryReply> => {
      const { changes, text, redacted = 0 } = await change(await openFiles(session, store), input);
      await save(changes);
      if (redacted === 0) return { text };
      const secrets = redacted === 1 ? "1 secret was" : `${redacted} secrets were`;
      return { text: `${text}\n${secrets} redacted before saving.`, redacted };
    };
    return endUser ? session.store.write(write) : writeStore(session, write);
  },
});
