import { expect, test } from "vitest";
import { added, chat } from "../../support/hooks.js";
import { openWorkspace, repository } from "../../support/workspace.js";
import { growingTranscript } from "./support.js";

const daysAgo = (days) => new Date(Date.now() - days * 24 * 60 * 60 * 1000).toISOString();

test.each([
  ["We use npm.", "no, we use pnpm here", "add zod to the dependencies with npm"],
  ["Usamos npm.", "no, aquí usamos pnpm", "añade zod a las dependencias con npm"],
])(
  "%j is corrected on Thursday with %j, and Monday's chat is told so",
  async (old, correction, request) => {
    const project = repository();
    const person = await openWorkspace({ project, vectors: true });
    await person.brains.create("app");
    await person.brains.link("app");
    const { ref } = await person.memories.add({ text: old, observed: daysAgo(30) });
    await person.sync();

    const { path, turn } = growingTranscript(project, "thursday");
    const thursday = chat(person.dir, project, "thursday", { transcript_path: path });
    await thursday("UserPromptSubmit", { prompt: correction });
    turn(correction, { at: daysAgo(4) });
    await thursday("Stop");
    await thursday("SessionEnd");

    const monday = chat(person.dir, project, "monday");
    const brief = added(await monday("SessionStart"));
    const told = `${brief}\n${added(await monday("UserPromptSubmit", { prompt: request }))}`;
    expect(brief).toContain(correction);
    expect(brief).toMatch(/unreviewed/i);
    // A guess hides nothing that a person confirmed: the old rule follows the new one, marked as older.
    expect(told.indexOf(old)).toBeGreaterThan(told.indexOf(correction));
    for (const line of told.split("\n").filter((one) => one.includes(old))) {
      expect(line).toMatch(/replace|earlier|older|outdated/i);
    }
    expect((await person.show(ref)).status).toBe("confirmed");
  },
  60_000,
);
