import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { contentHash, ownFieldsOf, withOwnFields, withRoom } from "../../core/formats/note-text.js";
import { requireItem } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { lineField, refField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { decodeText } from "../../text/decode.js";
import { openRef } from "../records/item-edits.js";
import type { Page } from "../records/list.js";
import { presentSaved, type Saved } from "../records/present.js";
import {
  keepVersion,
  readVersion,
  type Version,
  versionId,
  versionPaths,
} from "./version-files.js";

const named = z.strictObject({ ref: refField, types: z.array(z.enum(["note", "article"])) });
const oneVersion = named.extend({ version: lineField() });
const listInput = named.extend({
  limit: z.int().min(1).max(100).default(20),
  cursor: lineField().optional(),
});

async function requireVersion(session: Session, input: z.output<typeof oneVersion>) {
  const open = await openRef(session, input.ref, input.types);
  const { ref, type } = open.item;
  const paths = await versionPaths(session, open.item);
  const path = paths.find((one) => versionId(one) === input.version);
  const found = path && (await readVersion(session.workspace.engine.documents, path));
  if (found) return { ...found, path, open };
  const hint = {
    step: "command",
    subject: `${type}s versions ${ref}`,
    advice: "Choose one from its list of versions.",
  } as const;
  throw new AcervoError("not_found", `${ref} has no version "${input.version}".`, hint);
}

export const listVersions = operation({
  input: listInput,
  access: { onlyPeople: "read", to: "read earlier versions" },
  async run(session, { ref, types, limit, cursor }): Promise<Page<Version>> {
    const all = await versionPaths(session, await requireItem(session, ref, types));
    const rest = all.filter((path) => cursor === undefined || versionId(path) < cursor);
    const items: Version[] = [];
    for (const path of rest.slice(0, limit)) {
      const found = await readVersion(session.workspace.engine.documents, path);
      if (found) items.push(found.version);
    }
    return { items, total: all.length, ...(rest.length > limit && { cursor: items.at(-1)?.id }) };
  },
});

export const restoreVersion = operation({
  input: oneVersion,
  access: { onlyPeople: "write", to: "restore an earlier version" },
  async run(session, input): Promise<Saved> {
    const { workspace } = session;
    await requireVersion(session, input);
    const restored = await session.store.write(async ({ store, save }) => {
      const { open, version, markdown } = await requireVersion(session, input);
      const { item } = open;
      const now = decodeText(open.bytes);
      if (contentHash(now) === contentHash(markdown)) return item;
      const own = {
        ...ownFieldsOf(now),
        id: idOf(item.ref),
        author: version.author,
        created: item.created,
        updated: iso(Date.now()),
      };
      const content = withOwnFields(withRoom(markdown).markdown, own);
      const draft = { ...item, hasDraft: undefined };
      await save([
        ...(await keepVersion(workspace.engine.documents, draft, now, await session.author())),
        { kind: "write", path: item.path, content },
      ]);
      return store.itemAt(item.path);
    });
    return presentSaved(session, restored, 0);
  },
});

export const removeVersion = operation({
  input: oneVersion,
  access: { onlyPeople: "write", to: "remove an earlier version" },
  async run(session, input): Promise<Version & { removed: true }> {
    const { path, version } = await requireVersion(session, input);
    await session.store.write(({ save }) => save([{ kind: "remove", path }]));
    return { ...version, removed: true };
  },
});
