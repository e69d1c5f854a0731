import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { safeName } from "../../text/file-names.js";
import { redact } from "../../text/secrets/secrets.js";
import { holderOf, personalName, shortName } from "./brain-owner.js";
import { requireManaging } from "./brain-rights.js";
import { DEFAULT_BRAIN, type KnownBrain } from "./reach.js";
import type { Session } from "./session.js";

const MAX_LENGTH = limits.brainNameLength;

const faults: [(name: string) => boolean, string][] = [
  [(name) => [...name].length > MAX_LENGTH, `is longer than ${MAX_LENGTH} characters`],
  [(name) => redact(name).count > 0, "looks like a secret"],
  [
    (name) => /[^\p{L}\p{M}\p{N} _.-]|\p{Default_Ignorable_Code_Point}/u.test(name),
    'may hold only letters, digits, spaces, "-", "_" and "."',
  ],
  [(name) => !/[\p{L}\p{N}]/u.test(name), "needs a letter or a digit"],
  [(name) => /^[.-]|\.$/.test(name), 'cannot start with "." or "-", or end with "."'],
  [(name) => safeName(name) !== name, "is not one that every system allows for a folder"],
];

/** Checks the name of a new brain, which is also that of its folder. */
function brainName(given: string): string {
  const name = given.normalize("NFC");
  const fault = faults.find(([applies]) => applies(name));
  if (!fault) return name;
  throw new AcervoError(
    "invalid_input",
    `The brain's name ${fault[1]}.`,
    'Use a short name such as acme or "Client work".',
  );
}

/** The checked, whole name of a brain that the caller is about to make. */
export function newBrainName(session: Session, given: string, personal?: boolean): string {
  if (session.actor.limits.brains) {
    const message = "This token is limited to certain brains, and cannot make or rename one.";
    throw new AcervoError("not_permitted", message, "Use a token without that limit.");
  }
  const isMarked = holderOf(given) === session.handle;
  const name = brainName(isMarked ? shortName(given) : given);
  if (personal ?? (isMarked || !session.manages)) return personalName(session, name);
  requireManaging(session, name, "create");
  return name;
}

/** Personal brains never count for the workspace, as the count would tell of them. */
export async function requireRoomFor(session: Session, name: string, brains: KnownBrain[]) {
  if (name === DEFAULT_BRAIN) return;
  const holder = holderOf(name);
  const key = holder === undefined ? "brains" : "brainsPerMember";
  const most = (await session.workspace.settings()).limits[key];
  if (most === undefined) return;
  if (brains.filter((brain) => holderOf(brain.name) === holder).length < most) return;
  const counted = holder === undefined ? "workspace brains" : "personal brains for each member";
  throw new AcervoError(
    "not_permitted",
    `The limit on ${counted} is ${most} (limits.${key}), and it has been reached.`,
    {
      step: "set",
      subject: `limits.${key}`,
      advice: "Delete a brain, or have the owner or an admin raise the limit.",
    },
  );
}
