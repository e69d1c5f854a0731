import * as z from "zod";
import { basesAmong, fieldsOf, requireKnowledgeBase } from "../../content/articles/find-base.js";
import { articlesIn, hasUnpublished, publishEach } from "../../content/articles/publication.js";
import type { Page } from "../../content/records/list.js";
import { requireManaging } from "../../core/access/brain-rights.js";
import { operation } from "../../core/access/operation.js";
import { type KnownBrain, readableBrains, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { KNOWLEDGE_BASE } from "../../core/workspace/brain-file.js";
import { deleteBrain } from "./brain-folder.js";
import { type BrainInfo, brainInput, describeBrain } from "./brain-info.js";
import { brainCreation, brainFields, changeBrain, editBrain, newBrainFields } from "./brains.js";

export interface KnowledgeBase extends BrainInfo {
  /** Whether an article reaches search as soon as it is saved. */
  publishOnSave: boolean;
  /** Its articles, published or not. An agent is told of the published ones alone. */
  articles: number;
  /** Articles that were never published, or were edited since. */
  drafts: number;
}

const settings = brainFields.extend({ publishOnSave: z.boolean().optional() });
const newSettings = settings.extend(newBrainFields.shape);
const input = brainInput.extend(settings.shape);

export type KnowledgeBaseInput = z.input<typeof newSettings>;

async function describe(session: Session, brain: KnownBrain): Promise<KnowledgeBase> {
  const info = await describeBrain(session, brain);
  const isPerson = session.agent === undefined;
  const all = isPerson ? await articlesIn(session, [brain.name]) : [];
  return {
    ...info,
    publishOnSave: (await fieldsOf(session, brain)).publish === "on-save",
    articles: isPerson ? all.length : info.counts.article,
    drafts: all.filter(hasUnpublished).length,
  };
}

async function describeSaved(
  session: Session,
  { name, redacted }: Pick<BrainInfo, "name" | "redacted">,
) {
  const base = await describe(session, await requireBrain(session, name));
  return { ...base, ...(redacted && { redacted }) };
}

export const createKnowledgeBase = operation({
  input: brainInput.extend(newSettings.shape),
  access: { onlyPeople: "write", to: "create a knowledge base" },
  async run(session, { publishOnSave, recall = "always", ...rest }): Promise<KnowledgeBase> {
    const publish = publishOnSave ? "on-save" : "manual";
    const create = brainCreation({ kind: KNOWLEDGE_BASE, publish });
    return describeSaved(session, await create(session, { ...rest, recall }));
  },
});

export const listKnowledgeBases = operation({
  input: z.strictObject({}),
  access: { agentsToo: "read" },
  async run(session): Promise<Page<KnowledgeBase>> {
    const bases = await basesAmong(session, await readableBrains(session));
    const items = await Promise.all(bases.map((base) => describe(session, base)));
    return { items, total: items.length };
  },
});

export const showKnowledgeBase = operation({
  input: brainInput,
  access: { agentsToo: "read" },
  run: async (session, { name }) => describe(session, await requireKnowledgeBase(session, name)),
});

async function setPublishing(session: Session, base: KnownBrain, onSave: boolean) {
  const { workspace } = session;
  if (!onSave && (await fieldsOf(session, base)).publish === "on-save") {
    // What was saved in an editor is published, and needs its copy to stay so.
    await workspace.refresh("thorough");
    await publishEach(session, await articlesIn(session, [base.name]));
  }
  return changeBrain(session, base.name, () => ({ publish: onSave ? "on-save" : "manual" }));
}

export const editKnowledgeBase = operation({
  input,
  access: { onlyPeople: "write", to: "change a knowledge base" },
  async run(session, { publishOnSave, ...rest }): Promise<KnowledgeBase> {
    const base = await requireKnowledgeBase(session, rest.name);
    requireManaging(session, base.name, "change");
    const isAll = [rest.description, rest.recall, rest.writers, rest.reviewers].every(
      (value) => value === undefined,
    );
    // These may be refused, and so come before the switch, which cannot be.
    const edited = isAll && publishOnSave !== undefined ? base : await editBrain(session, rest);
    if (publishOnSave !== undefined) await setPublishing(session, base, publishOnSave);
    return describeSaved(session, edited);
  },
});

export const deleteKnowledgeBase = operation({
  input: brainInput,
  access: { onlyPeople: "write", to: "delete a knowledge base" },
  async run(session, { name }): Promise<KnowledgeBase & { removed: true }> {
    const before = await describe(session, await requireKnowledgeBase(session, name));
    await deleteBrain(session, { name });
    return { ...before, removed: true };
  },
});
