import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { ReviewItem } from "../../src/index.js";
import { type Doors, sync } from "./doors.js";
import { labelsOf, type Project } from "./project.js";
import type { Tally } from "./tally.js";

const LONGEST_NOTE = 300;

export interface Trial {
  project: Project;
  doors: Doors;
  /** Of the project's memories, in their order. */
  refs: string[];
  tally: Tally;
}

/** Plays each prompt as a new chat, and notes under `measure` which of its needs were met. */
async function* chats({ project, doors, tally }: Trial, measure: string, starts: boolean) {
  const { get, pointOf, originalOf, shownIn } = labelsOf(project);
  for (const { text: prompt, needs } of project.prompts) {
    const session_id = randomUUID();
    const opening = { session_id, hook_event_name: "SessionStart", source: "startup" };
    const start = starts ? await doors.hook(opening) : "";
    const added = await doors.hook({ session_id, hook_event_name: "UserPromptSubmit", prompt });
    const shown = [...shownIn(start), ...shownIn(added)].map(originalOf);
    const outcomes = needs.map(get).map((need) => {
      const met = shown.includes(originalOf(need));
      tally.share(measure, met);
      if (!met) tally.miss(measure, `"${prompt}" needs ${need.id}: ${need.text}`);
      const instead = met ? undefined : shown.find((one) => pointOf(one) === pointOf(need));
      return { wasUpdated: originalOf(need).relation === "update", need, instead };
    });
    yield { start, added, outcomes, atStart: shownIn(start), atPrompt: shownIn(added) };
  }
}

export async function known(trial: Trial): Promise<void> {
  const { tally } = trial;
  for await (const { start, added, outcomes, atStart } of chats(trial, "known", true)) {
    tally.add("characters", start.length + added.length);
    tally.add("longestHook", Math.max(start.length, added.length));
    for (const { id, text, relation } of atStart) {
      tally.share("chatter", relation === "chatter");
      if (relation === "chatter") tally.miss("chatter", `${id}: ${text}`);
    }
    for (const { need, instead } of outcomes.filter(({ wasUpdated }) => wasUpdated)) {
      tally.share("misled", instead !== undefined);
      if (instead) tally.miss("misled", `"${instead.text}" without "${need.text}"`);
    }
  }
}

export async function knownLarge(trial: Trial): Promise<void> {
  for await (const { start, added } of chats(trial, "knownLarge", true)) {
    trial.tally.add("charactersLarge", start.length + added.length);
  }
}

export async function found(trial: Trial): Promise<void> {
  for await (const { atPrompt } of chats(trial, "found", false)) {
    trial.tally.add("shown", atPrompt.length);
  }
}

/** A build that relates nothing has no such field. */
const withRelated = z.object({
  related: z.array(z.object({ ref: z.string(), relation: z.string() })).default([]),
});

export async function links({ project, doors, refs, tally }: Trial): Promise<void> {
  const { pointOf } = labelsOf(project);
  for (const [at, memory] of project.memories.entries()) {
    if (memory.relation === "chatter") continue;
    const { related } = withRelated.parse(await doors.person.show(refs[at] ?? ""));
    const named = related.map((one) => ({ ...one, to: project.memories[refs.indexOf(one.ref)] }));
    const told = named.map(({ relation, to }) => `\n    ${relation} ${to?.id}: ${to?.text}`);
    const detail = `${memory.id}${memory.of ? ` of ${memory.of}` : ""}: ${memory.text}${told.join("")}`;
    if (memory.relation === "new") {
      const isLinked = named.some(({ relation }) => ["repeats", "replaces"].includes(relation));
      tally.share("falseLinks", isLinked);
      if (isLinked) tally.miss("falseLinks", detail);
      continue;
    }
    const wanted = memory.relation === "repeat" ? "repeats" : "replaces";
    const isRight = named.some(
      ({ relation, to }) => relation === wanted && to && pointOf(to) === pointOf(memory),
    );
    tally.share(`${memory.relation}s`, isRight);
    if (!isRight) tally.miss(`${memory.relation}s`, detail);
  }
}

async function inbox(doors: Doors): Promise<ReviewItem[]> {
  await sync(doors);
  const items: ReviewItem[] = [];
  let cursor: string | undefined;
  do {
    const page = await doors.person.review.list({ cursor });
    items.push(...page.items);
    cursor = page.cursor;
  } while (cursor);
  return items;
}

/** A chat of Claude Code in which the person says one thing and the agent saves nothing. */
async function say({ root, cwd, hook }: Doors, prompt: string): Promise<void> {
  const [sessionId, asked, answered] = [randomUUID(), randomUUID(), randomUUID()];
  const line = (role: string, content: unknown, uuid: string, parentUuid: string | null) => {
    const place = { uuid, parentUuid, sessionId, cwd, timestamp: new Date().toISOString() };
    return `${JSON.stringify({ type: role, ...place, message: { role, content } })}\n`;
  };
  const reply = [{ type: "text", text: "OK." }];
  const chat = { session_id: sessionId, transcript_path: join(root, `${sessionId}.jsonl`) };
  const lines = line("user", prompt, asked, null) + line("assistant", reply, answered, asked);
  writeFileSync(chat.transcript_path, lines);
  await hook({ ...chat, hook_event_name: "UserPromptSubmit", prompt });
  await hook({ ...chat, hook_event_name: "Stop" });
  await hook({ ...chat, hook_event_name: "SessionEnd" });
}

export async function capture({ project, doors, tally }: Trial): Promise<void> {
  const before = new Set((await inbox(doors)).map(({ ref }) => ref));
  for (const { text } of project.said) await say(doors, text);
  const notes = (await inbox(doors)).filter(({ ref }) => !before.has(ref)).map(({ text }) => text);
  const holds = (note: string, key: string | undefined) =>
    key !== undefined && note.toLowerCase().includes(key.toLowerCase());
  for (const { text, key } of project.said.filter(({ key }) => key)) {
    const isCaptured = notes.some((note) => holds(note, key));
    tally.share("captured", isCaptured);
    if (!isCaptured) tally.miss("captured", `[${key}] ${text}`);
  }
  for (const note of notes) {
    const isWorth = note.length <= LONGEST_NOTE && project.said.some(({ key }) => holds(note, key));
    tally.share("worthKeeping", isWorth);
    if (!isWorth) tally.miss("worthKeeping", note);
  }
}
