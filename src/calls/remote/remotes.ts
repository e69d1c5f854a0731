import * as z from "zod";
import type { Page } from "../../content/records/list.js";
import { operation } from "../../core/access/operation.js";
import { mayUseRemotes } from "../../core/access/remote-use.js";
import type { Session } from "../../core/access/session.js";
import { lineField } from "../../core/workspace/input.js";
import { AcervoError, toAcervoError } from "../../errors.js";
import { readAddress } from "./address.js";
import { deadlineFor } from "./connection.js";
import { redeem } from "./invitation.js";
import {
  dropRemote,
  REMOTE_NAME,
  readRemote,
  remoteNames,
  requireRemote,
  saveRemote,
} from "./remote-file.js";
import { brainsAt } from "./servers.js";

export interface RemoteInfo {
  name: string;
  url: string;
  reachable: boolean;
  /** Why it gave no answer. */
  problem?: string;
  /** How many brains you can read there, and the entries in them. */
  brains: number;
  entries: number;
}

const remoteOptions = z.strictObject({
  /** Not needed with an invitation link or a sign-in link. */
  token: z
    .string()
    .trim()
    .regex(/^[!-~]{1,500}$/, "must be one word of up to 500 characters")
    .optional(),
  /** Allows plain http to another machine. */
  allowHttp: z.boolean().default(false),
});

export type RemoteOptions = z.input<typeof remoteOptions>;

export function requireRemotes(session: Session): void {
  if (mayUseRemotes(session)) return;
  throw new AcervoError("not_permitted", "Only the owner of a workspace can use its remotes.", {
    step: "command",
    subject: "remote add",
    advice: "Add the remote on your own device.",
  });
}

const counted = (brains: { entries: number }[]) => ({
  brains: brains.length,
  entries: brains.reduce((sum, { entries }) => sum + entries, 0),
});

async function describeRemote(
  session: Session,
  name: string,
  deadline: AbortSignal,
): Promise<RemoteInfo> {
  let url = "";
  try {
    const remote = readRemote(session, name);
    url = remote.url;
    const brains = await brainsAt(remote, { deadline });
    return { name, url, reachable: true, ...counted(brains) };
  } catch (error) {
    return { name, url, reachable: false, problem: toAcervoError(error).message, ...counted([]) };
  }
}

export const addRemote = operation({
  input: remoteOptions.extend({ name: lineField(), url: lineField(2000) }),
  access: { onlyPeople: "manage", to: "add a remote" },
  async run(session, input): Promise<RemoteInfo> {
    requireRemotes(session);
    const name = input.name.toLowerCase();
    if (!REMOTE_NAME.test(name)) {
      const message = `A remote's name has up to 40 letters, digits, "-" and "_".`;
      throw new AcervoError("invalid_input", message, "Use a short name such as team.");
    }
    const { url, ...link } = readAddress(input.url, input.allowHttp);
    if (remoteNames(session).includes(name) && readRemote(session, name).url !== url) {
      const message = `There is already a remote called "${name}", at another address.`;
      throw new AcervoError("conflict", message, "Choose another name, or remove that one first.");
    }
    await session.workspace.device.engine.create();
    if (link.invitation) {
      // The link works once, so its token is kept even if the server answers no further.
      saveRemote(session, { name, url, token: await redeem({ name, url }, link.invitation) });
      return describeRemote(session, name, deadlineFor("adding"));
    }
    const token = link.token ?? input.token;
    if (token === undefined) {
      const hint = {
        step: "option",
        subject: "--token, --token - or ACERVO_TOKEN",
        advice: "Give an invitation link, or a token.",
      } as const;
      throw new AcervoError("invalid_input", `No token was given for ${url}.`, hint);
    }
    const brains = await brainsAt({ name, url, token }, { deadline: deadlineFor("adding") });
    saveRemote(session, { name, url, token });
    return { name, url, reachable: true, ...counted(brains) };
  },
});

export const listRemotes = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "read", to: "list remotes" },
  async run(session): Promise<Page<RemoteInfo>> {
    const names = remoteNames(session);
    const items = await Promise.all(
      names.map((name) => describeRemote(session, name, deadlineFor("beside"))),
    );
    return { items, total: items.length };
  },
});

export const removeRemote = operation({
  input: z.strictObject({ name: lineField() }),
  access: { onlyPeople: "manage", to: "remove a remote" },
  async run(session, input): Promise<{ name: string; removed: true }> {
    requireRemotes(session);
    const name = requireRemote(session, input.name);
    dropRemote(session, name);
    return { name, removed: true };
  },
});
