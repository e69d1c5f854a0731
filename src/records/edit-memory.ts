import { posix } from "node:path";
import * as z from "zod";
import { AcervoError } from "../errors.js";
import { safeFolder, slugify } from "../text/file-names.js";
import { redactDeep } from "../text/secrets.js";
import { refField } from "../workspace/input.js";
import { operation } from "../workspace/operation.js";
import { cite } from "./cite.js";
import { resolveDate, resolveLabel, resolveLinks } from "./claim-fields.js";
import { editItem, folderFor, freePath, openRef } from "./item-edits.js";
import { itemAt } from "./lookup.js";
import { requireRecordSize } from "./new-record.js";
import { present, presentSaved } from "./present.js";
import { memoryChanges } from "./record-input.js";
import { idOf } from "./refs.js";
import { hasOwnTitle, titleFrom } from "./titles.js";

export const editMemory = operation({
  input: memoryChanges.extend({ ref: refField }),
  onlyPeople: "edit a memory (an agent can propose one that supersedes it)",
  async run(session, { ref, ...given }) {
    const { value: input, count: redacted } = redactDeep(given);
    if (Object.values(input).every((value) => value === undefined)) {
      throw new AcervoError(
        "invalid_input",
        "The edit names nothing to change.",
        "Give a new text, title or other field.",
      );
    }
    const { text, category, evidence, quote, subject, observed, links, ...plain } = input;
    const item = await session.workspace.write(async ({ db, save }) => {
      const open = await openRef(session, ref, ["memory"]);
      const old = open.item;
      const cited =
        evidence ?? (quote ? old.evidence.map((held) => ({ ref: held.ref })) : undefined);
      const changed = {
        ...plain,
        subject: subject && (await resolveLabel(session, subject)),
        observed: observed && resolveDate(observed, "observed"),
        links: await resolveLinks(session, links),
        evidence: cited && (await cite(session, { evidence: cited, quote })),
        updated: new Date().toISOString(),
      };
      const fields = Object.fromEntries(
        Object.entries(changed).filter(([, value]) => value !== undefined),
      );

      // A file that Acervo named after its title follows it, so that words taken out leave no trace.
      const id = idOf(old.ref);
      const stem = posix.parse(old.path).name;
      const named = [slugify(old.title), `${slugify(old.title)}-${id}`].includes(stem);
      const title = input.title ?? (hasOwnTitle(old) ? old.title : titleFrom(text ?? old.text));
      const newStem = named && slugify(title) !== slugify(old.title) ? slugify(title) : stem;
      const folder = folderFor(
        old.brain,
        "memory",
        category === undefined ? old.category : safeFolder(category, "category"),
      );
      const stays = newStem === stem && folder === posix.dirname(old.path);
      const path = stays ? old.path : await freePath(session.workspace, folder, newStem, id);

      const changes = editItem(open, { fields, text, path });
      for (const change of changes) if (change.kind === "write") requireRecordSize(change.content);
      await save(changes);
      return itemAt(db, path);
    });
    return presentSaved(session, item, redacted);
  },
});

export const pinMemory = operation({
  input: z.strictObject({ ref: refField, pinned: z.boolean() }),
  onlyPeople: "pin or unpin a memory",
  async run(session, { ref, pinned }) {
    const item = await session.workspace.write(async ({ db, save }) => {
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
      return itemAt(db, open.item.path);
    });
    return present(session, item);
  },
});
