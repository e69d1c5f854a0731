import * as z from "zod";
import { send } from "../api/transport.js";
import { AcervoError } from "../errors.js";
import { isMarkdown } from "../storage/layout.js";
import { shortName } from "../team/brain-owner.js";
import { decodeText } from "../text/decode.js";
import { redact } from "../text/secrets.js";
import { lineField } from "../workspace/input.js";
import { operation } from "../workspace/operation.js";
import { DEFAULT_BRAIN, requireBrain } from "../workspace/reach.js";
import type { Session } from "../workspace/session.js";
import { type BrainFiles, digestOf, readBundle } from "./bundle.js";
import { connect, deadlineFor } from "./connection.js";
import { relink } from "./links.js";
import { digestBrain, packBrain, releaseBrain } from "./pack.js";
import { readRemote, remoteNames, requireRemote } from "./remote-file.js";
import { requireOwnDevice } from "./remotes.js";
import { findBrain, survey } from "./servers.js";
import { type UnpackOptions, unpackBrain } from "./unpack.js";

/** How often a brain is sent again because someone wrote in it meanwhile. */
const ATTEMPTS = 3;

const pullOptions = z.strictObject({
  /** Not needed when there is one remote. */
  remote: lineField().optional(),
  /** Copies the brain, and leaves the source as it is. */
  keep: z.boolean().default(false),
  /** Its name where it goes. */
  to: lineField().optional(),
});

const pushOptions = pullOptions.extend({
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
}

/** One end of a move. */
interface Place {
  /** What stands before a brain's name in a project's links. */
  prefix: string;
  pack(name: string): Promise<Uint8Array>;
  unpack(name: string, bundle: Uint8Array, options: UnpackOptions): Promise<{ name: string }>;
  digest(name: string, options: { toRemove?: boolean }): Promise<{ digest: string }>;
  release(name: string, digest: string): Promise<{ released: boolean }>;
}

const device = (session: Session): Place => ({
  prefix: "",
  pack: (name) => packBrain(session, { name }),
  unpack: (name, bundle, options) => unpackBrain(session, { ...options, name, bundle }),
  digest: (name, options) => digestBrain(session, { ...options, name }),
  release: (name, digest) => releaseBrain(session, { name, digest }),
});

function server(session: Session, remote: string): Place {
  const { api, options } = connect(readRemote(session, remote));
  return {
    prefix: `${remote}/`,
    async pack(brain) {
      const blob = (await send(options, "GET", "/api/bundle", { query: { brain } })) as Blob;
      return new Uint8Array(await blob.arrayBuffer());
    },
    async unpack(brain, bundle, given) {
      requireNoSecrets(readBundle(bundle));
      const body = new FormData();
      body.append("files", new Blob([bundle as Uint8Array<ArrayBuffer>]), "bundle");
      const sending = { query: { ...given, brain }, body };
      return (await send(options, "POST", "/api/upload/bundle", sending)) as { name: string };
    },
    digest: api.exchange.digest,
    release: api.exchange.release,
  };
}

/** Only a file written by hand can hold one. Taking it out would change what evidence cites. */
function requireNoSecrets(files: BrainFiles): void {
  for (const [path, bytes] of files) {
    if (!isMarkdown(path) || redact(decodeText(bytes)).count === 0) continue;
    const message = `${path} seems to hold a password or a key, so the brain was not uploaded.`;
    throw new AcervoError("invalid_input", message, "Take the secret out of that file.");
  }
}

async function move(session: Session, from: Place, to: Place, name: string, input: PushOptions) {
  const { keep = false, personal } = input;
  if (!keep) await from.digest(name, { toRemove: true });
  let replaces: string | undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const bundle = await from.pack(name);
    const files = readBundle(bundle);
    const digest = digestOf(files);
    const stored = await to.unpack(input.to ?? shortName(name), bundle, { personal, replaces });
    const [source, copy] = [from.prefix + name, to.prefix + stored.name];
    // From its first moment, the copy must be closed to other projects as the source is.
    await relink(session, source, [source, copy]);
    if ((await to.digest(stored.name, {})).digest !== digest) {
      const message = `The copy "${copy}" differs from what was sent, so "${source}" was kept.`;
      throw new AcervoError(
        "conflict",
        message,
        "Someone may have written in it. Compare the two.",
      );
    }
    const moved = { name: copy, files: files.size, kept: keep };
    if (keep) return moved;
    if ((await from.release(name, digest)).released) {
      // `default` is only emptied, so the links to it still hold.
      if (name !== DEFAULT_BRAIN) await relink(session, source, [copy]);
      return moved;
    }
    replaces = digest;
  }
  const message = `"${name}" kept changing during the move, so it was copied and not removed.`;
  throw new AcervoError("conflict", message, "Run this again when nobody is writing in it.");
}

function chosenRemote(session: Session, given: string | undefined): string {
  requireOwnDevice(session);
  if (given !== undefined) return requireRemote(session, given);
  const [only, ...others] = remoteNames(session);
  if (only && others.length === 0) return only;
  if (only) throw new AcervoError("invalid_input", "There are several remotes.", "Name one.");
  const hint = "Add one with `acervo remote add NAME URL`.";
  throw new AcervoError("configuration", "This workspace has no remote.", hint);
}

export const pushBrain = operation({
  input: pushOptions.extend({ name: lineField() }),
  onlyPeople: "push a brain",
  access: "manage",
  async run(session, input): Promise<MovedBrain> {
    const remote = chosenRemote(session, input.remote);
    const { name } = await requireBrain(session, input.name);
    const moved = await move(session, device(session), server(session, remote), name, input);
    return { ...moved, remote };
  },
});

export const pullBrain = operation({
  input: pullOptions.extend({ name: lineField() }),
  onlyPeople: "pull a brain",
  access: "manage",
  async run(session, input): Promise<MovedBrain> {
    const [, prefix, own = input.name] = /^([^/]+)\/(.+)$/.exec(input.name) ?? [];
    const remote = chosenRemote(session, prefix ?? input.remote);
    const found = findBrain(await survey(session, deadlineFor("beside")), `${remote}/${own}`);
    if (!found) {
      const message = `There is no brain called "${own}" on the remote "${remote}".`;
      throw new AcervoError("not_found", message, "`acervo brains list` shows them all.");
    }
    const { name } = found.brain.info;
    const moved = await move(session, server(session, remote), device(session), name, input);
    return { ...moved, remote };
  },
});
