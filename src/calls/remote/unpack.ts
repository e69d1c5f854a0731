import * as z from "zod";
import { refsToReplace, uniqueRefOf, withNewRefs } from "../../content/export/new-refs.js";
import { newBrainName, requireRoomFor } from "../../core/access/brain-creation.js";
import { operation } from "../../core/access/operation.js";
import { allBrains, named } from "../../core/access/reach.js";
import type { ScopedStore } from "../../core/access/scoped-store.js";
import { editBrainFile } from "../../core/workspace/brain-file.js";
import { lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { BRAIN_FILE, brainFolder } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { type BrainFiles, digestOf, filesAt, filesIn, readBundle, settingsOf } from "./bundle.js";
import { readBrain } from "./pack.js";

const REFS_AT_ONCE = 500;

const unpackOptions = z.strictObject({
  personal: z.boolean().optional(),
  /** The digests of earlier copies by the same move. One that is unchanged may be replaced. */
  replaces: z.array(lineField()).default([]),
});

export type UnpackOptions = z.input<typeof unpackOptions>;

/** Whether all that `held` has is in `incoming` too, as after a move that was cut off. */
function isPartOf(held: BrainFiles, incoming: BrainFiles): boolean {
  const [own, ...allowed] = [held, incoming, new Map()].map((files) =>
    JSON.stringify(settingsOf(files)),
  );
  const isSame = ([path, bytes]: [string, Uint8Array]) => {
    const other = incoming.get(path);
    return path === BRAIN_FILE || (other !== undefined && Buffer.compare(bytes, other) === 0);
  };
  return allowed.includes(own ?? "") && [...held].every(isSame);
}

/** A second item with a ref could take that ref, and the decisions behind it, from the first. */
async function requireFreeRefs(store: ScopedStore, brain: string, files: BrainFiles) {
  const refs = filesAt(brain, files).flatMap((file) => uniqueRefOf(file) ?? []);
  for (let at = 0; at < refs.length; at += REFS_AT_ONCE) {
    const taken = await store
      .unscopedItems()
      .select("ref")
      .where("ref", "in", refs.slice(at, at + REFS_AT_ONCE))
      .where("brain", "!=", brain)
      .executeTakeFirst();
    if (!taken) continue;
    const message = `The ref ${taken.ref} is already in use where the brain would go.`;
    throw new AcervoError("conflict", message, "Remove one of the two. Nothing was changed.");
  }
}

function changesFor(brain: string, held: BrainFiles, incoming: BrainFiles): Change[] {
  const at = (path: string) => `${brainFolder(brain)}/${path}`;
  const own = held.get(BRAIN_FILE);
  const sent = incoming.get(BRAIN_FILE);
  // A brain that is there already keeps its writers and reviewers.
  const settings =
    own || !sent ? editBrainFile(decodeText(own ?? Buffer.of()), settingsOf(incoming)) : sent;
  const isNew = ([path, bytes]: [string, Uint8Array]) => {
    const earlier = held.get(path);
    return path !== BRAIN_FILE && (!earlier || Buffer.compare(earlier, bytes) !== 0);
  };
  const gone = [...held.keys()].filter((path) => path !== BRAIN_FILE && !incoming.has(path));
  return [
    { kind: "write", path: at(BRAIN_FILE), content: settings },
    ...gone.map((path): Change => ({ kind: "remove", path: at(path) })),
    ...[...incoming]
      .filter(isNew)
      .map(([path, content]): Change => ({ kind: "write", path: at(path), content })),
  ];
}

/** Stores a whole brain, all or nothing. Only someone who could create it may. */
export const unpackBrain = operation({
  input: unpackOptions.extend({ name: lineField(), bundle: z.custom<Uint8Array>() }),
  access: { onlyPeople: "write", to: "move a brain" },
  async run(session, input): Promise<{ name: string; digest: string; files: number }> {
    const { workspace } = session;
    const wanted = newBrainName(session, input.name, input.personal);
    const sent = readBundle(input.bundle);
    return session.store.write(async ({ store, save }) => {
      const brains = await allBrains(store);
      const existing = named(brains, wanted);
      const name = existing?.name ?? wanted;
      if (!existing) await requireRoomFor(session, name, brains);
      const held = await readBrain(workspace, name);
      const arriving = filesAt(name, sent).map((file) => ({ ...file, brain: name }));
      const newRefs = await refsToReplace(session, arriving, store);
      const incoming = filesIn(arriving.map((file) => withNewRefs(newRefs, file)));
      if (!input.replaces.includes(digestOf(held)) && !isPartOf(held, incoming)) {
        throw new AcervoError(
          "conflict",
          `A brain called "${name}" is already there, and holds something that this one does not.`,
          {
            step: "option",
            subject: "--to",
            advice: "Nothing was changed. Delete one of the two, or give it another name.",
          },
        );
      }
      await requireFreeRefs(store, name, incoming);
      // Chats may still name a brain whose folder was deleted by hand.
      const { relinkChats } = await import("../../agents/assistant/chats/brain-link.js");
      const chats = existing ? [] : await relinkChats(workspace, name);
      await save([...changesFor(name, held, incoming), ...chats]);
      return { name, digest: digestOf(incoming), files: incoming.size };
    });
  },
});
