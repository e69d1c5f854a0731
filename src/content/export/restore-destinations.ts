import { newBrainName, requireRoomFor } from "../../core/access/brain-creation.js";
import { isPersonal, personalName, shortName } from "../../core/access/brain-owner.js";
import {
  DEFAULT_BRAIN,
  type KnownBrain,
  namedFor,
  visibleBrains,
} from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { defaultBrainSettings, readBrainFile } from "../../core/workspace/brain-file.js";
import { AcervoError } from "../../errors.js";
import { BRAIN_FILE, brainFolder } from "../../storage/layout.js";

export interface Destination {
  name: string;
  /** Set if the export's brain.yaml must not become this brain's. */
  keepsSettings: boolean;
}

interface Exported {
  name: string;
  /** Its brain.yaml. */
  yaml: string;
}

/** Whether a brain's file says nothing that a person chose. */
export function isUnset(yaml: string): boolean {
  const { settings, knowledge } = readBrainFile(yaml);
  const { description, recall, trusted } = settings;
  return !description && recall === "normal" && trusted.length === 0 && !knowledge.kind;
}

/** Undefined if what was exported does not belong in this brain. */
async function within({ workspace, store }: Session, { name }: KnownBrain, exported: Exported) {
  const yaml = await workspace.readText(`${brainFolder(name)}/${BRAIN_FILE}`);
  const [ours, theirs] = [readBrainFile(yaml), readBrainFile(exported.yaml)];
  const isSameKind = ours.knowledge.kind === theirs.knowledge.kind;
  const isNamesake = shortName(name).toLowerCase() === shortName(exported.name).toLowerCase();
  if (isNamesake && isSameKind) return { name, keepsSettings: false };
  // Every project reads `default`, and it is where an import goes when nobody has chosen.
  if (name === DEFAULT_BRAIN) {
    const opens = theirs.settings.recall === "never" && ours.settings.recall !== "never";
    return isSameKind && !opens ? { name, keepsSettings: true } : undefined;
  }
  const items = (await store.items(name)).select("id").limit(1);
  const isBlank = isUnset(yaml) && !(await items.executeTakeFirst());
  return isBlank || isSameKind ? { name, keepsSettings: !isBlank } : undefined;
}

/** The brain that the caller named, then the exported name, then that with a number. */
function* namesFor(session: Session, exported: string): Generator<string, never> {
  if (session.brain !== undefined) yield session.brain;
  for (let count = 1; ; count++) {
    const name = shortName(exported) + (count > 1 ? `-${count}` : "");
    // What was personal becomes the importer's own.
    yield isPersonal(exported) ? personalName(session, name) : name;
  }
}

async function destinationOf(session: Session, known: KnownBrain[], exported: Exported) {
  const names = namesFor(session, exported.name);
  for (let isAsAsked = true; ; isAsAsked = false) {
    const wanted = names.next().value;
    const existing = namedFor(session, known, wanted);
    const found = existing && (await within(session, existing, exported));
    if (found) return { ...found, isAsAsked };
    if (existing) continue;
    const name = newBrainName(session, wanted);
    await requireRoomFor(session, name, known);
    known.push({ ...defaultBrainSettings, name });
    return { name, keepsSettings: false, isAsAsked };
  }
}

/** The brain that each of the export's goes into, given each one's brain.yaml. */
export async function destinations(
  session: Session,
  exported: Map<string, string>,
  warnings: string[],
): Promise<Map<string, Destination>> {
  if (session.brain !== undefined && exported.size > 1) {
    const message = `The export holds ${exported.size} brains, which cannot all go into one.`;
    throw new AcervoError(
      "invalid_input",
      message,
      "Name no brain to restore into, or export one brain.",
    );
  }
  const known = await visibleBrains(session);
  const found = new Map<string, Destination>();
  for (const [name, yaml] of exported) {
    const { isAsAsked, ...destination } = await destinationOf(session, known, { name, yaml });
    found.set(name, destination);
    if (isAsAsked) continue;
    const asked = session.brain ?? shortName(name);
    warnings.push(
      `"${asked}" is of another kind or recall than the exported brain, which goes into "${destination.name}".`,
    );
  }
  return found;
}
