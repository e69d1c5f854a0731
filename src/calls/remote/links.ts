import { statSync } from "node:fs";
import * as z from "zod";
import { folderMeant } from "../../admin/brains/brain-links.js";
import { operation } from "../../core/access/operation.js";
import { DEFAULT_BRAIN } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { changeLinks, linkKey, readLinks } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { sameName } from "./servers.js";

/** Puts `by` in the place of a brain in every project that is linked to it. */
export async function relink(session: Session, brain: string, by: string[]): Promise<void> {
  const { workspace } = session;
  await session.store.write(async ({ save }) => {
    const changed = new Map<string, string[]>();
    for (const [folder, names] of await readLinks(workspace)) {
      if (!names.some((name) => sameName(name, brain))) continue;
      changed.set(folder, [
        ...new Set(names.flatMap((name) => (sameName(name, brain) ? by : name))),
      ]);
    }
    await save(await changeLinks(workspace, changed));
  });
}

/** The link is kept on this device, under the brain's full name. */
export const linkRemoteBrain = operation({
  input: z.strictObject({
    name: z.string(),
    folder: z.string().min(1).max(4096).optional(),
    linked: z.boolean(),
  }),
  access: { onlyPeople: "manage", to: "link a brain to a project" },
  async run(session, { name, linked, ...input }) {
    const { workspace } = session;
    const folder = folderMeant(session, input.folder);
    if (linked && !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      const hint = "Give the path of a project's folder.";
      throw new AcervoError("not_found", `There is no folder ${folder}.`, hint);
    }
    const key = linkKey(folder, await readLinks(workspace));
    await session.store.write(async ({ save }) => {
      const names = (await readLinks(workspace)).get(key) ?? [];
      const others = names.filter((one) => !sameName(one, name));
      const wasLinked = others.length < names.length;
      if (linked && wasLinked) return;
      if (!linked && !wasLinked) {
        const message = `The brain "${name}" is not linked to ${key}.`;
        throw new AcervoError("not_found", message, {
          step: "command",
          subject: "brains show",
          advice: "Name a folder that the brain is linked to.",
        });
      }
      const shared = others.findIndex((one) => sameName(one, DEFAULT_BRAIN));
      const next = linked ? others.toSpliced(shared < 0 ? others.length : shared, 0, name) : others;
      await save(
        await changeLinks(workspace, new Map([[key, next.length > 0 ? next : undefined]])),
      );
    });
  },
});
