import { followBrain } from "../../agents/store/follow-brain.js";
import { editItem, openItem } from "../../content/records/item-edits.js";
import { newBrainName } from "../../core/access/brain-creation.js";
import { isPersonal, shortName } from "../../core/access/brain-owner.js";
import { requireManaging } from "../../core/access/brain-rights.js";
import { operation } from "../../core/access/operation.js";
import {
  allBrains,
  DEFAULT_BRAIN,
  type KnownBrain,
  named,
  requireBrain,
} from "../../core/access/reach.js";
import { relinkTokens } from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { idForPath, idOf } from "../../core/items/refs.js";
import { brainFileChange } from "../../core/workspace/destination.js";
import { lineField } from "../../core/workspace/input.js";
import { changeLinks, readLinks } from "../../core/workspace/project.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { brainFolder } from "../../storage/layout.js";
import { type BrainInfo, brainInput, brainNamed } from "./brain-info.js";
import { brainFields, cleaned, nameTaken } from "./brains.js";

const isDefault = (brain: KnownBrain) => brain.name.toLowerCase() === DEFAULT_BRAIN;

/** A project left with no brain keeps its entry: without one it could draw on any other's. */
async function replaceInLinks(workspace: Workspace, brain: KnownBrain, by: string[]) {
  const brains = await allBrains(workspace);
  const changed = new Map<string, string[]>();
  const isIt = (name: string) => named(brains, name)?.name === brain.name;
  for (const [folder, names] of await readLinks(workspace)) {
    if (!names.some(isIt)) continue;
    changed.set(folder, [...new Set(names.flatMap((name) => (isIt(name) ? by : name)))]);
  }
  const { relinkChats } = await import("../../agents/assistant/chats/brain-link.js");
  const chats = await relinkChats(workspace, brain.name, by[0]);
  const tokens = await relinkTokens(workspace, brain.name, by);
  return [...(await changeLinks(workspace, changed)), ...chats, ...tokens];
}

/** Writes down the ids that come from a path, so that their refs outlive it. */
async function pinIds({ workspace, store }: Session, brain: string): Promise<Change[]> {
  const rows = await (await store.items(brain)).select(["ref", "path"]).execute();
  const changes: Change[] = [];
  for (const row of rows.filter(({ ref, path }) => idOf(ref) === idForPath(path))) {
    const opened = await openItem(workspace, row);
    const { created } = opened.item;
    // A date that comes from the file's modification time would be lost by this very write.
    const modified = (await workspace.engine.documents.read(row.path))?.modified ?? 0;
    const fields = { id: idOf(row.ref), ...(created === iso(modified) && { created }) };
    try {
      changes.push(...editItem(opened, { fields }));
    } catch (error) {
      if (!(error instanceof AcervoError)) throw error;
      workspace.warn(`${error.message} It gets a new ref in place of ${row.ref}.`);
    }
  }
  return changes;
}

/** Agents' stores change in the same save as the brain or, beside a database, in one of their own. */
async function storesFollow(session: Session, brain: string, to?: string): Promise<Change[]> {
  const { workspace } = session;
  if (workspace.device === workspace) return followBrain(session, brain, to);
  if ((await followBrain(session, brain, to)).length === 0) return [];
  await session.device.write(async ({ save }) => save(await followBrain(session, brain, to)));
  return [];
}

/** Nothing is deleted under a name that only resembles its own. */
async function requireExactly(session: Session, name: string): Promise<KnownBrain> {
  const brain = await requireBrain(session, name);
  if ([brain.name, shortName(brain.name)].includes(name.normalize("NFC"))) return brain;
  const hint = `To delete "${brain.name}", give its name exactly.`;
  throw new AcervoError("not_found", `There is no brain called "${name}".`, hint);
}

export const renameBrain = operation({
  input: brainInput.extend({ to: lineField(), description: brainFields.shape.description }),
  access: { onlyPeople: "write", to: "rename a brain" },
  async run(session, input): Promise<BrainInfo> {
    const { workspace } = session;
    const before = await requireBrain(session, input.name);
    requireManaging(session, before.name, "rename");
    const to = newBrainName(session, input.to, isPersonal(before.name));
    if (isDefault(before)) {
      throw new AcervoError("invalid_input", `The brain "${DEFAULT_BRAIN}" cannot be renamed.`, {
        step: "move",
        advice: "Create another brain for these records.",
      });
    }
    await workspace.refresh("thorough");
    await session.store.write(async ({ store, save }) => {
      const brain = await requireBrain(session, input.name);
      const { changes } = cleaned(session, { description: input.description });
      const described =
        input.description === undefined
          ? []
          : await brainFileChange(workspace, brain.name, () => changes);
      if (brain.name === to) return save(described);
      const brains = await allBrains(store);
      const taken = named(brains, to) ?? named(brains, shortName(to));
      if (taken && taken.name !== brain.name) throw nameTaken(taken.name);
      await save([
        ...described,
        ...(await pinIds(session, brain.name)),
        { kind: "move", path: brainFolder(brain.name), to: brainFolder(to) },
        ...(await replaceInLinks(workspace, brain, [to])),
        ...(await storesFollow(session, brain.name, to)),
      ]);
    });
    return brainNamed(session, to);
  },
});

export const deleteBrain = operation({
  input: brainInput,
  access: { onlyPeople: "write", to: "delete a brain" },
  async run(session, { name }): Promise<BrainInfo & { removed: true }> {
    const { workspace } = session;
    const before = await brainNamed(session, (await requireExactly(session, name)).name);
    requireManaging(session, before.name, "delete");
    if (workspace.engine.exists()) {
      await session.store.write(async ({ save }) => {
        const brain = await requireExactly(session, name);
        // `default` is only emptied, so the links to it still hold.
        const links = isDefault(brain) ? [] : await replaceInLinks(workspace, brain, []);
        const stores = await storesFollow(session, brain.name);
        await save([{ kind: "remove", path: brainFolder(brain.name) }, ...links, ...stores]);
      });
    }
    return { ...before, removed: true };
  },
});
