import * as z from "zod";
import { scannerFor, surveyOutgoing } from "../../content/export/outgoing.js";
import {
  answerFor,
  redactedOf,
  type SecretPlace,
  secretChoices,
  whereAre,
} from "../../content/export/secret-choices.js";
import { SecretFilter } from "../../content/export/secret-filter.js";
import { shortName } from "../../core/access/brain-owner.js";
import { operation } from "../../core/access/operation.js";
import { DEFAULT_BRAIN, namedFor, readableBrains, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { type BrainFiles, digestOf, filesAt, filesIn, readBundle, writeBundle } from "./bundle.js";
import { deadlineFor } from "./connection.js";
import { relink } from "./links.js";
import { MoveJournal, type Stored } from "./move-journal.js";
import { device, type Place, server } from "./places.js";
import { remoteNames, requireRemote } from "./remote-file.js";
import { requireRemotes } from "./remotes.js";
import { findBrain, survey } from "./servers.js";

/** How often a brain is sent again because someone wrote in it meanwhile. */
const ATTEMPTS = 3;
const REFS_SHOWN = 5;

const pullOptions = z.strictObject({
  /** Not needed when there is one remote. */
  remote: lineField().optional(),
  /** Copies the brain, and leaves the source as it is. */
  keep: z.boolean().default(false),
  /** Its name where it goes. */
  to: lineField().optional(),
  /** Moves it even if it cites a brain that stays, or is cited by one. */
  breakEvidence: z.boolean().default(false),
});

const pushOptions = pullOptions.extend({
  ...secretChoices.shape,
  /** Whether it is yours alone there. By default a member's is, and an admin's is not. */
  personal: z.boolean().optional(),
});

export type PullOptions = z.input<typeof pullOptions>;
export type PushOptions = z.input<typeof pushOptions>;

export interface MovedBrain {
  /** What it is called where it now is. One on a server is `REMOTE/NAME`. */
  name: string;
  remote: string;
  files: number;
  /** Whether the source was left. */
  kept: boolean;
  /** Where a secret was left out of what a push sent. */
  redacted: SecretPlace[];
}

interface Move {
  session: Session;
  from: Place;
  to: Place;
  journal: MoveJournal;
  input: PushOptions;
}

async function requireWholeEvidence(from: Place, name: string): Promise<void> {
  const { items, total } = await from.evidence(name);
  if (total === 0) return;
  const shown = items.slice(0, REFS_SHOWN).map(({ ref, cites }) => `${ref} cites ${cites}`);
  const more = total > shown.length ? `, and ${total - shown.length} more` : "";
  throw new AcervoError(
    "conflict",
    `Evidence opens only within one place, and moving "${name}" would part some from its source: ${shown.join(", ")}${more}.`,
    {
      step: "option",
      subject: "--keep or --break-evidence",
      advice: "Nothing was moved. Copy the brain, or move it all the same.",
    },
  );
}

/** A copy loses nothing by a redaction. A move would, so there each secret needs an answer. */
async function withoutSecrets({ session, input }: Move, name: string, files: BrainFiles) {
  const filter = new SecretFilter(input);
  const placed = filesAt(name, files);
  const scan = scannerFor(session, filter);
  for (const file of placed) await scan(file);
  if (filter.found.length === 0) return { sent: files, redacted: [] };
  // A file that was written by hand is sent with more lines than it has here.
  const here = (await surveyOutgoing(session.with({ brain: name }), input)).filter.found;
  const found = filter.found.map((secret) => here.find(({ id }) => id === secret.id) ?? secret);
  const unanswered = found.filter((secret) => answerFor(secret, input) === undefined);
  if (unanswered.length > 0 && !input.keep) {
    const where = whereAre(unanswered.flatMap(({ places }) => places));
    const ways = unanswered.every(({ guess }) => guess) ? "keep|redact" : "redact";
    throw new AcervoError(
      "invalid_input",
      `The brain was not uploaded, as it seems to hold a password or a key: ${where}.`,
      {
        step: "option",
        subject: `--secrets ${ways}`,
        advice: "Say what to do with each. What a move redacts is gone for good.",
      },
    );
  }
  const redacted = redactedOf(found, input, session.workspace.warn);
  if (redacted.length === 0) return { sent: files, redacted };
  return { sent: filesIn(placed.map((file) => filter.filter(file))), redacted };
}

async function finish({ session, from, journal }: Move, { source, ...moved }: Stored) {
  // `default` is only emptied, so the links to it still hold.
  if (source !== DEFAULT_BRAIN) await relink(session, from.prefix + source, [moved.name]);
  journal.clear();
  return { ...moved, kept: false };
}

/** The source is gone, though the move that removed it never heard so. */
async function finishEarlier(work: Move, stored: Stored) {
  await work.to.digest(stored.name.slice(work.to.prefix.length), {}).catch((error: unknown) => {
    if (error instanceof AcervoError && error.code === "not_found") work.journal.clear();
    throw error;
  });
  return finish(work, stored);
}

async function move(work: Move, name: string): Promise<Omit<MovedBrain, "remote">> {
  const { session, from, to, journal, input } = work;
  const { keep = false, personal } = input;
  if (!keep) await from.digest(name, { toRemove: true });
  if (!keep && !input.breakEvidence) await requireWholeEvidence(from, name);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const files = readBundle(await from.pack(name));
    const isEmptied = name === DEFAULT_BRAIN && files.size === 0;
    if (isEmptied && journal.stored) return finishEarlier(work, journal.stored);
    if (attempt === 0) journal.resume(files, await from.mark(name));
    const { sent, redacted } = to.isServer
      ? await withoutSecrets(work, name, files)
      : { sent: files, redacted: [] };
    const replaces = journal.copies;
    journal.sending(files, digestOf(sent));
    const bundle = writeBundle(sent);
    const stored = await to.unpack(input.to ?? shortName(name), bundle, { personal, replaces });
    journal.sending(files, stored.digest);
    const [source, copy] = [from.prefix + name, to.prefix + stored.name];
    // From its first moment, the copy must be closed to other projects as the source is.
    await relink(session, source, [source, copy]);
    if ((await to.digest(stored.name, {})).digest !== stored.digest) {
      const message = `The copy "${copy}" differs from what was sent, so "${source}" was kept.`;
      const hint = "Someone may have written in it. Compare the two.";
      throw new AcervoError("conflict", message, hint);
    }
    const moved = { name: copy, files: files.size, redacted };
    if (keep) {
      journal.clear();
      return { ...moved, kept: true };
    }
    const arrived = { ...moved, source: name };
    journal.releasing(arrived);
    if ((await from.release(name, digestOf(files))).released) return finish(work, arrived);
  }
  const message = `"${name}" kept changing during the move, so it was copied and not removed.`;
  throw new AcervoError("conflict", message, "Run this again when nobody is writing in it.");
}

function chosenRemote(session: Session, given: string | undefined): string {
  requireRemotes(session);
  if (given !== undefined) return requireRemote(session, given);
  const [only, ...others] = remoteNames(session);
  if (only && others.length === 0) return only;
  if (only) throw new AcervoError("invalid_input", "There are several remotes.", "Name one.");
  const hint = { step: "add-remote", subject: "NAME URL" } as const;
  throw new AcervoError("configuration", "This workspace has no remote.", hint);
}

export const pushBrain = operation({
  input: pushOptions.extend({ name: lineField() }),
  access: { onlyPeople: "manage", to: "push a brain" },
  async run(session, input): Promise<MovedBrain> {
    const remote = chosenRemote(session, input.remote);
    const journal = new MoveJournal(session, remote, "push", input.name);
    const work = { session, from: device(session), to: server(session, remote), journal, input };
    const isGone = !namedFor(session, await readableBrains(session), input.name);
    if (isGone && journal.stored) return { ...(await finishEarlier(work, journal.stored)), remote };
    return { ...(await move(work, (await requireBrain(session, input.name)).name)), remote };
  },
});

export const pullBrain = operation({
  input: pullOptions.extend({ name: lineField() }),
  access: { onlyPeople: "manage", to: "pull a brain" },
  async run(session, input): Promise<MovedBrain> {
    const [, prefix, own = input.name] = /^([^/]+)\/(.+)$/.exec(input.name) ?? [];
    const remote = chosenRemote(session, prefix ?? input.remote);
    const found = findBrain(await survey(session, deadlineFor("beside")), `${remote}/${own}`);
    const journal = new MoveJournal(session, remote, "pull", own);
    const work = { session, from: server(session, remote), to: device(session), journal, input };
    if (found) return { ...(await move(work, found.brain.info.name)), remote };
    if (journal.stored) return { ...(await finishEarlier(work, journal.stored)), remote };
    const message = `There is no brain called "${own}" on the remote "${remote}".`;
    throw new AcervoError("not_found", message, { step: "find", subject: "brains" });
  },
});
