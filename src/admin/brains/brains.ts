import * as z from "zod";
import { trustInProjects } from "../../agents/store/agent-settings.js";
import { requireBase } from "../../content/notes/edit-base.js";
import { agentName } from "../../core/access/actor.js";
import { newBrainName, requireRoomFor } from "../../core/access/brain-creation.js";
import { isPersonal, shortName } from "../../core/access/brain-owner.js";
import { requireManaging } from "../../core/access/brain-rights.js";
import { operation } from "../../core/access/operation.js";
import { allBrains, named, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import {
  type BrainRights,
  type BrainSettings,
  defaultBrainSettings,
  type KnowledgeFields,
  recallSettings,
} from "../../core/workspace/brain-file.js";
import {
  type BrainChange,
  brainFileChange,
  destinationOf,
  newBrainFile,
} from "../../core/workspace/destination.js";
import { lineField, textField } from "../../core/workspace/input.js";
import { readLinks } from "../../core/workspace/project.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { type BrainInfo, brainInput, brainNamed } from "./brain-info.js";

const DESCRIPTION_LENGTH = 2000;

const peopleField = z
  .union([z.enum(["everyone", "admins"]), z.array(lineField()).max(1000)], {
    error: 'must be "everyone", "admins" or a list of names',
  })
  .optional();

export const brainFields = z.strictObject({
  description: z.string().max(DESCRIPTION_LENGTH).pipe(textField(1e6)).optional(),
  recall: z.enum(recallSettings).optional(),
  writers: peopleField,
  reviewers: peopleField,
});

/** `personal` is the default for a member, and the only choice. */
export const newBrainFields = brainFields.extend({ personal: z.boolean().optional() });

export type BrainInput = z.input<typeof brainFields>;
export type NewBrain = z.input<typeof newBrainFields>;

function rightsGiven(brain: string, { writers, reviewers }: BrainInput): Partial<BrainRights> {
  if ((writers || reviewers) && isPersonal(brain)) {
    const message = "A personal brain has no other writers or reviewers.";
    throw new AcervoError("invalid_input", message, "Use a workspace brain to work with others.");
  }
  return {
    ...(writers && { writers: writers === "admins" ? [] : writers }),
    ...(reviewers && { reviewers: reviewers === "admins" ? [] : reviewers }),
  };
}

async function checkNames(session: Session, rights: Partial<BrainRights>): Promise<void> {
  if (!rights.writers && !rights.reviewers) return;
  await (await import("../team/unknown-people.js")).warnOfUnknownPeople(session, rights);
}

export function cleaned(session: Session, { description, recall }: BrainInput) {
  const { value: text, count } = redactInput(session, description ?? "");
  const changes: Partial<BrainSettings> = {
    ...(description !== undefined && { description: text }),
    ...(recall && { recall }),
  };
  return { changes, report: count > 0 ? { redacted: count } : {} };
}

export const nameTaken = (name: string) =>
  new AcervoError("conflict", `There is already a brain called "${name}".`, {
    step: "command",
    subject: "brains edit",
    advice: "Choose another name, or edit that brain.",
  });

/** An operation that creates a brain, with these further fields in its file. */
export const brainCreation = (knowledge?: KnowledgeFields) =>
  operation({
    input: brainInput.extend(newBrainFields.shape),
    access: { onlyPeople: "write", to: "create a brain" },
    async run(session, input): Promise<BrainInfo> {
      const name = newBrainName(session, input.name, input.personal);
      const rights = rightsGiven(name, input);
      const { changes, report } = cleaned(session, input);
      await checkNames(session, rights);
      // The answer needs the links, and must not fail once the brain is made.
      await readLinks(session.workspace);
      await session.store.write(async ({ store, save }) => {
        const brains = await allBrains(store);
        const taken = named(brains, name) ?? named(brains, shortName(name));
        // `default` is listed before it has a folder, and may still be created with settings.
        const stored = store.db.selectFrom("brains").select("name").where("name", "=", name);
        if (taken && (taken.name !== name || (await stored.executeTakeFirst())))
          throw nameTaken(taken.name);
        await requireRoomFor(session, name, brains);
        // Chats may still name a brain whose folder was deleted by hand.
        const { relinkChats } = await import("../../agents/assistant/chats/brain-link.js");
        const chats = taken ? [] : await relinkChats(session.workspace, name);
        const file = newBrainFile(
          { ...defaultBrainSettings, ...changes, name },
          { ...knowledge, ...rights },
        );
        await save([file, ...chats]);
      });
      return { ...(await brainNamed(session, name)), ...report };
    },
  });

export const createBrain = brainCreation();

export async function changeBrain(
  session: Session,
  name: string,
  change: BrainChange,
): Promise<BrainInfo> {
  const { workspace } = session;
  requireManaging(session, (await brainNamed(session, name)).name, "change");
  await session.store.write(async ({ save }) => {
    await save(await brainFileChange(workspace, (await requireBrain(session, name)).name, change));
  });
  return brainNamed(session, name);
}

export const editBrain = operation({
  input: brainInput.extend(brainFields.shape).extend({
    /** The lists that the edit began from. It fails if they have changed since. */
    base: brainFields.pick({ writers: true, reviewers: true }).default({}),
  }),
  access: { onlyPeople: "write", to: "change a brain" },
  async run(session, input): Promise<BrainInfo> {
    const { changes: settings, report } = cleaned(session, input);
    const { name } = await requireBrain(session, input.name);
    const rights = rightsGiven(name, input);
    await checkNames(session, rights);
    const changes = { ...settings, ...rights };
    if (Object.keys(changes).length === 0) {
      const hint = "Give a description, a recall setting, writers or reviewers.";
      throw new AcervoError("invalid_input", "No change to the brain was given.", hint);
    }
    const edited = await changeBrain(session, input.name, (now) => {
      requireBase({ ...now, title: name }, rightsGiven(name, input.base));
      return changes;
    });
    return { ...edited, ...report };
  },
});

const trustOperation = (action: string, trusts: boolean) =>
  operation({
    input: z.strictObject({ agent: lineField(), brain: lineField().optional() }),
    access: { onlyPeople: "write", to: action },
    async run(session, input) {
      const agent = agentName(input.agent);
      const name = input.brain ?? (await destinationOf(session)).brain.name;
      if (!trusts && session.mayUseDevice) await trustInProjects(session, agent, false);
      return changeBrain(session, name, ({ trusted }) => ({
        trusted: trusts
          ? [...new Set([...trusted, agent])]
          : trusted.filter((other) => other !== agent),
      }));
    },
  });

export const trustAgent = trustOperation("trust an agent", true);
export const distrustAgent = trustOperation("stop trusting an agent", false);
