import { statSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod";
import { isPersonal } from "../../core/access/brain-owner.js";
import { operation } from "../../core/access/operation.js";
import { DEFAULT_BRAIN, named, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { checkoutAbove } from "../../core/workspace/git.js";
import { realPath } from "../../core/workspace/paths.js";
import { changeLinks, linkedFolder, linkKey, readLinks } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { withHome } from "../../text/home-path.js";
import { brainInput, brainNamed } from "./brain-info.js";

const linkInput = brainInput.extend({ folder: z.string().min(1).max(4096).optional() });

export function folderMeant(session: Session, given: string | undefined): string {
  if (given !== undefined) {
    return resolve(session.folder ?? "", withHome(given));
  }
  if (session.folder !== undefined)
    return checkoutAbove(realPath(session.folder)) ?? session.folder;
  throw new AcervoError(
    "invalid_input",
    "No folder was given, and the workspace was opened without a project.",
    "Give the project's folder.",
  );
}

export const linkBrain = operation({
  input: linkInput,
  access: { onlyPeople: "manage", to: "link a brain to a project" },
  async run(session, input) {
    const { workspace } = session;
    const folder = folderMeant(session, input.folder);
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      const hint = "Give the path of a project's folder.";
      throw new AcervoError("not_found", `There is no folder ${folder}.`, hint);
    }
    const key = linkKey(folder, await readLinks(workspace));
    if (isPersonal((await requireBrain(session, input.name)).name)) {
      const message = "A project's links hold for everyone, so none leads to a personal brain.";
      throw new AcervoError("invalid_input", message, { step: "name-brain" });
    }
    await session.store.write(async ({ save }) => {
      const brain = await requireBrain(session, input.name);
      const linked = (await readLinks(workspace)).get(key) ?? [];
      if (linked.some((name) => named([brain], name))) return;
      // Every project may draw on `default`, so a project's own writes belong elsewhere.
      const shared = linked.findIndex((name) => name.toLowerCase() === DEFAULT_BRAIN);
      const brains = linked.toSpliced(shared < 0 ? linked.length : shared, 0, brain.name);
      await save(await changeLinks(workspace, new Map([[key, brains]])));
    });
    return brainNamed(session, input.name);
  },
});

export const unlinkBrain = operation({
  input: linkInput,
  access: { onlyPeople: "manage", to: "unlink a brain from a project" },
  async run(session, input) {
    const { workspace } = session;
    const folder = folderMeant(session, input.folder);
    const before = await brainNamed(session, input.name);
    const links = await readLinks(workspace);
    const key = linkKey(folder, links);
    if (!before.projects.includes(linkedFolder(key, links))) {
      throw new AcervoError(
        "not_found",
        `The brain "${before.name}" is not linked to ${key}.`,
        `Give one of its folders: ${before.projects.join(", ") || "it has none"}.`,
      );
    }
    await session.store.write(async ({ save }) => {
      const linked = (await readLinks(workspace)).get(key) ?? [];
      const rest = linked.filter((name) => !named([before], name));
      await save(
        await changeLinks(workspace, new Map([[key, rest.length > 0 ? rest : undefined]])),
      );
    });
    return brainNamed(session, input.name);
  },
});
