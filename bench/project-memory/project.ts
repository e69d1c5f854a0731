import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";

const memory = z.object({
  id: z.string(),
  text: z.string(),
  relation: z.enum(["new", "repeat", "update", "chatter"]),
  of: z.string().optional(),
});
const project = z.object({
  id: z.string(),
  memories: z.array(memory),
  prompts: z.array(z.object({ text: z.string(), needs: z.array(z.string()) })),
  said: z.array(z.object({ text: z.string(), key: z.string().optional() })),
});

export type Memory = z.output<typeof memory>;
export type Project = z.output<typeof project>;

export const readProjects = (folder: string): Project[] =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => project.parse(JSON.parse(readFileSync(join(folder, name), "utf8"))));

const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What a project's labels say of its memories. */
export function labelsOf({ memories }: Project) {
  const byId = new Map(memories.map((one) => [one.id, one]));
  const openings = memories.map((one) => ({ one, opening: bare(one.text).slice(0, 120) }));
  function get(id: string): Memory {
    const found = byId.get(id);
    if (!found) throw new Error(`The data names a memory that it lacks: ${id}`);
    return found;
  }
  /** The first memory on the same point. */
  const pointOf = (one: Memory): Memory => (one.of ? pointOf(get(one.of)) : one);
  const originalOf = (one: Memory): Memory =>
    one.relation === "repeat" && one.of ? originalOf(get(one.of)) : one;
  return {
    get,
    pointOf,
    originalOf,
    shownIn(context: string): Memory[] {
      const letters = bare(context);
      return openings.filter(({ opening }) => letters.includes(opening)).map(({ one }) => one);
    },
  };
}
