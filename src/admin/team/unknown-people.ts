import { memberNamed, readRoster, sameName } from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import type { BrainRights, People } from "../../core/workspace/brain-file.js";

const namesIn = (people: People | undefined) => (Array.isArray(people) ? people : []);

/** A name may be given before its invitation, but a slip in one would lock its member out unseen. */
export async function warnOfUnknownPeople({ workspace }: Session, rights: Partial<BrainRights>) {
  const names = new Set([rights.writers, rights.reviewers].flatMap(namesIn));
  if (names.size === 0) return;
  const roster = await readRoster(workspace);
  const { person } = await workspace.settings();
  for (const name of names) {
    if (memberNamed(roster, name) || sameName(name, person)) continue;
    workspace.warn(`No member is called "${name}" yet. Check the spelling, or invite them.`);
  }
}
