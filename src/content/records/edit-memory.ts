import { posix } from "node:path";
import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { isInForce } from "../../core/items/life-cycles.js";
import { storeHolding } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { isPersonConfirmed } from "../../core/items/statements.js";
import { hasOwnTitle, titleFrom } from "../../core/items/titles.js";
import { refField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { ownerOf } from "../../storage/layout.js";
import { titleSlug } from "../../text/secrets/mask.js";
import { requireBase } from "../notes/edit-base.js";
import { cite } from "./cite.js";
import { resolveCategory, resolveLinks, resolveOwn } from "./claim-fields.js";
import { editItem, folderFor, freePath, openRef } from "./item-edits.js";
import { mendedEvidence } from "./mend-evidence.js";
import { recordName, requireNoMarkers, requireRecordSize } from "./new-record.js";
import { nameHints, present, presentSaved } from "./present.js";
import { type EvidenceInput, memoryChanges } from "./record-input.js";
import { recordDecision, redate } from "./transitions.js";

/** A quote alone goes to the cited sources that hold it, and the others stay as they are. */
async function newEvidence(
  session: Session,
  old: StoredItem,
  { evidence, quote }: EvidenceInput,
  text: string,
) {
  if (evidence) return cite(session, { evidence, quote }, text);
  if (!quote) return text === old.text ? undefined : mendedEvidence(session, old, text);
  const held = old.evidence;
  const cited = await cite(session, { evidence: held.map(({ ref }) => ({ ref })), quote });
  const quoted = cited.filter((citation) => citation.quote);
  return [...held.filter(({ ref }) => !quoted.some((citation) => citation.ref === ref)), ...quoted];
}

export const editMemory = operation({
  input: memoryChanges.extend({ ref: refField }),
  access: {
    onlyPeople: "write",
    to: "edit a memory (an agent can propose one that supersedes it)",
  },
  async run(session, { ref, base, ...given }) {
    const { value: input, count: redacted } = redactInput(session, given);
    if (Object.values(input).every((value) => value === undefined)) {
      throw new AcervoError(
        "invalid_input",
        "The edit names nothing to change.",
        "Give a new text, title or other field.",
      );
    }
    const { text, category, evidence, quote, links, ...plain } = input;
    const holder = await storeHolding(session, ref, ["memory"]);
    const item = await holder.write(async ({ store, save }) => {
      const open = await openRef(session, ref, ["memory"]);
      const old = open.item as StoredItem<"memory">;
      requireBase(old, base);
      if (text && ownerOf(old.brain) === undefined) requireNoMarkers(text);
      const changed = {
        ...plain,
        ...(await resolveOwn(session, "memory", input)),
        links: await resolveLinks(session, links),
        evidence: await newEvidence(session, old, { evidence, quote }, text ?? old.text),
        updated: new Date().toISOString(),
      };
      const fields = Object.fromEntries(
        Object.entries(changed).filter(([, value]) => value !== undefined),
      );

      // A file that Acervo named after its title follows it, so that words taken out leave no trace.
      const id = idOf(old.ref);
      const stem = posix.parse(old.path).name;
      const named = [titleSlug(old.title), recordName(old.title, id)].includes(stem);
      const keepsTitle = input.title === undefined && hasOwnTitle(old);
      const title = input.title ?? (keepsTitle ? old.title : titleFrom(text ?? old.text));
      const newStem =
        named && titleSlug(title) !== titleSlug(old.title) ? recordName(title, id) : stem;
      const folder = folderFor(
        old.brain,
        "memory",
        category === undefined ? old.category : resolveCategory(category),
      );
      const stays = newStem === stem && folder === posix.dirname(old.path);
      const path = stays ? old.path : await freePath(session.workspace, folder, newStem, id);

      const { observed } = changed;
      const isRedated = observed !== undefined && (observed ?? undefined) !== old.observed;
      const dated = isRedated ? await redate(session, old, observed ?? old.created) : undefined;
      const edit = { fields: { ...fields, ...dated?.fields }, text, path };
      // Once a person has reworded it, no agent may replace it.
      const vouches = text !== undefined && isInForce(old) && !isPersonConfirmed(old);
      const changes = vouches
        ? await recordDecision(session, open, { status: old.status, edit })
        : editItem(open, edit);
      for (const change of changes) if (change.kind === "write") requireRecordSize(change.content);
      await save([...changes, ...(dated?.changes ?? [])]);
      return store.itemAt(path);
    });
    return {
      ...(await presentSaved(session, item, redacted)),
      ...(await nameHints(session, item)),
    };
  },
});

export const pinMemory = operation({
  input: z.strictObject({ ref: refField, pinned: z.boolean() }),
  access: { onlyPeople: "write", to: "pin or unpin a memory" },
  async run(session, { ref, pinned }) {
    const holder = await storeHolding(session, ref, ["memory"]);
    const item = await holder.write(async ({ store, save }) => {
      const open = await openRef(session, ref, ["memory"]);
      if (pinned && open.item.status !== "confirmed") {
        throw new AcervoError(
          "conflict",
          `${open.item.ref} is ${open.item.status}, and only a confirmed memory can be pinned.`,
          "Confirm it first.",
        );
      }
      if (open.item.pinned !== pinned)
        await save(editItem(open, { fields: { pinned: pinned || undefined } }));
      return store.itemAt(open.item.path);
    });
    return present(session, item);
  },
});
