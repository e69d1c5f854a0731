import { existsSync } from "node:fs";
import { mkdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import * as z from "zod";
import { mapTexts } from "../../content/export/file-fields.js";
import { secretChoices } from "../../content/export/secret-choices.js";
import { hiddenRef } from "../../content/export/without-paths.js";
import { operation } from "../../core/access/operation.js";
import { isCaptured } from "../../core/items/captured.js";
import type { StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { idOf, newId } from "../../core/items/refs.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import { remotesOf } from "../../core/workspace/git.js";
import { lineField, refField } from "../../core/workspace/input.js";
import { folderOfRoot, linksFor } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { storeOf } from "../../storage/layout.js";
import { hidePath, isWholePath } from "../../text/hidden-path.js";
import { redactDeep } from "../../text/secrets/secrets.js";
import { requireAgent } from "./agent-info.js";
import { FORMAT, lessonEntry, memoryEntry, VERSION } from "./export-format.js";

export interface AgentExport {
  agent: string;
  memories: number;
  lessons: number;
  /** The file that was written, or else what it would hold. */
  path?: string;
  content?: string;
}

/** A project keeps its name, by which a person can place it on another machine. */
const hiddenProject = (path: string) => (isWholePath(path) ? hidePath(path, 1) : path);

function withoutPath(value: string, key: string): string {
  if (key === "project" || key === "root") return hiddenProject(value);
  return key === "ref" || key === "links" ? hiddenRef(value) : value;
}

function entryOf(item: StoredItem) {
  const keys = Object.keys((item.type === "memory" ? memoryEntry : lessonEntry).shape);
  const whole = { id: idOf(item.ref), ...item, title: hasOwnTitle(item) ? item.title : undefined };
  const isWorthKeeping = (value: unknown) => value !== "" && JSON.stringify(value) !== "[]";
  const kept = Object.entries(whole).filter(
    ([key, value]) => keys.includes(key) && isWorthKeeping(value),
  );
  return mapTexts(Object.fromEntries(kept), withoutPath);
}

async function writeWhole(path: string, content: string, force: boolean): Promise<void> {
  if (existsSync(path) && !(await stat(path)).isFile()) {
    throw new AcervoError(
      "invalid_input",
      `${path} is not a file.`,
      "Name one, such as coder.json.",
    );
  }
  if (existsSync(path) && !force) {
    throw new AcervoError("conflict", `${path} already exists.`, { step: "rename-file" });
  }
  await mkdir(dirname(path), { recursive: true });
  const staged = `${path}.${newId()}`;
  try {
    await writeFile(staged, content, { flush: true });
    await rename(staged, path);
  } finally {
    await rm(staged, { force: true });
  }
}

export const exportAgent = operation({
  input: z.strictObject({
    name: lineField(),
    path: refField.optional(),
    force: z.boolean().default(false),
    secrets: secretChoices.shape.secrets,
  }),
  access: { onlyPeople: "writeStores", to: "export an agent's store" },
  async run(session, input): Promise<AgentExport> {
    const agent = await requireAgent(session, input.name);
    await session.workspace.refresh("thorough");
    const own = await session.device.items(storeOf(agent));
    const kept = own.where("type", "in", ["memory", "lesson"]).orderBy("created").orderBy("path");
    // What was captured from a chat leaves the device only once it is confirmed.
    const items = (await readItems(kept)).filter((item) => !isCaptured(item));
    const entries = (type: string) => items.filter((item) => item.type === type).map(entryOf);
    const keepGuesses = input.secrets === "keep";
    const clean = redactDeep([entries("memory"), entries("lesson")], { keepGuesses });
    const [memories = [], lessons = []] = clean.value;
    if (clean.count > 0 && input.secrets === undefined) {
      session.workspace.warn(
        "What seems to be a secret is redacted in the copy, and stays in the original. To keep guesses, set `secrets` to keep.",
      );
    }
    const roots = new Set(items.flatMap((item) => item.project ?? []));
    const links = await linksFor(session);
    const projects = [...roots].map((path) => ({
      path: hiddenProject(path),
      remote: remotesOf(folderOfRoot(path, links)).origin,
    }));
    const file = { format: FORMAT, version: VERSION, agent, projects, memories, lessons };
    const content = `${JSON.stringify(file, null, 2)}\n`;
    if (Buffer.byteLength(content) > limits.agentExportBytes) {
      const message = `The export would be over the limit of ${limits.agentExportBytes / 1e6} MB.`;
      throw new AcervoError("invalid_input", message, `Copy the folder agents/${agent} instead.`);
    }
    const counts = { agent, memories: memories.length, lessons: lessons.length };
    if (input.path === undefined) return { ...counts, content };
    const path = resolve(input.path);
    await writeWhole(path, content, input.force);
    return { ...counts, path };
  },
});
