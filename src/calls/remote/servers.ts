import type { BrainInfo } from "../../admin/brains/brain-info.js";
import { shortName } from "../../core/access/brain-owner.js";
import { DEFAULT_BRAIN, indexedBrains, readableBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { projectOf, readLinks } from "../../core/workspace/project.js";
import { AcervoError, toAcervoError } from "../../errors.js";
import { type Connection, connect, type RequestOptions } from "./connection.js";
import { type Remote, readRemote, remoteNames } from "./remote-file.js";

export interface RemoteBrain {
  /** As its server describes it. */
  info: BrainInfo;
  /** `REMOTE/NAME`, by which projects link to it. */
  fullName: string;
  /** What it is called here: its own name, unless another brain has that too. */
  shown: string;
  /** Whether the caller's project draws on it. */
  inProject: boolean;
}

/** A server that answered, with the brains on it that the caller may read. */
export interface Server {
  name: string;
  brains: RemoteBrain[];
  /** An agent's connection reaches those brains and no other. */
  connect(deadline?: AbortSignal): Connection;
}

export interface Survey {
  servers: Server[];
  failures: { name: string; error: AcervoError }[];
}

const key = (name: string) => name.normalize("NFC").toLowerCase();
export const sameName = (a: string, b: string) => key(a) === key(b);

export async function brainsAt(remote: Remote, request: RequestOptions): Promise<BrainInfo[]> {
  const page = await connect(remote, request).api.brains.list();
  if (Array.isArray(page?.items)) return page.items;
  const message = `${remote.url} does not answer as an Acervo server does.`;
  throw new AcervoError("configuration", message, "Check the address.");
}

/** The rules of core/access/reach.ts, for a brain that links call by its full name. */
async function projectRule(session: Session) {
  const project = await projectOf(session);
  const links = [...(await readLinks(session.workspace)).values()].flat();
  return ({ name, recall }: BrainInfo, fullName: string): boolean => {
    const among = (names: string[]) => names.some((one) => sameName(one, fullName));
    if (recall === "always") return true;
    if (project?.brains) return among(project.brains);
    if (session.agent === undefined || !project?.isRepository) return true;
    return name === DEFAULT_BRAIN || !among(links);
  };
}

/** Asks every remote for its brains. One that fails does not hold up the others. */
export async function survey(session: Session, deadline: AbortSignal): Promise<Survey> {
  const { agent, timeZone } = session;
  const { openedOn } = session.actor.limits;
  const failures: Survey["failures"] = [];
  const answers = await Promise.all(
    remoteNames(session).map(async (name) => {
      try {
        const remote = readRemote(session, name);
        return [{ remote, listed: await brainsAt(remote, { agent, deadline }) }];
      } catch (error) {
        failures.push({ name, error: toAcervoError(error) });
        return [];
      }
    }),
  );
  const drawsOn = await projectRule(session);
  const everyBrain = [
    ...(await indexedBrains(session)),
    ...answers.flat().flatMap((a) => a.listed),
  ];
  const uses = new Map<string, number>();
  for (const name of everyBrain.map((brain) => key(shortName(brain.name)))) {
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }

  const isConfined = agent !== undefined && openedOn !== undefined;
  const isHomeHere = isConfined && (await isLocalBrain(session, openedOn));
  const isHome = ({ fullName, shown }: RemoteBrain) =>
    isConfined && !isHomeHere && [fullName, shown].some((name) => sameName(name, openedOn));

  const servers = answers.flat().map(({ remote, listed }): Server => {
    const brains = listed
      .map((info) => {
        const fullName = `${remote.name}/${info.name}`;
        const short = shortName(info.name);
        const shown = uses.get(key(short)) === 1 ? short : fullName;
        return { info, fullName, shown, inProject: drawsOn(info, fullName) };
      })
      .filter(({ info, inProject }) => !agent || (inProject && info.recall !== "never"))
      .filter((brain) => !isConfined || isHome(brain) || brain.info.recall === "always");
    // No brain's name holds a slash, so a home that is elsewhere is none of this server's.
    const home = isConfined ? (brains.find(isHome)?.info.name ?? `./${openedOn}`) : undefined;
    const request = { agent, timeZone, home, brains: brains.map(({ info }) => info.name) };
    return {
      name: remote.name,
      brains,
      connect: (until) => connect(remote, { ...request, deadline: until }),
    };
  });
  return { servers, failures };
}

/** A name without a remote before it means the brain on this device, if there is one. */
export async function isLocalBrain(session: Session, name: string): Promise<boolean> {
  return (await readableBrains(session)).some((brain) =>
    [brain.name, shortName(brain.name)].some((own) => sameName(own, name)),
  );
}

/** Undefined if no server has it. Throws if a server that may have it gave no answer. */
export function findBrain({ servers, failures }: Survey, name: string) {
  const all = servers.flatMap((server) => server.brains.map((brain) => ({ server, brain })));
  const found =
    all.find(({ brain }) => sameName(brain.fullName, name) || sameName(brain.shown, name)) ??
    all.find(({ brain }) => sameName(shortName(brain.fullName), name));
  if (found) return found;
  const namesakes = all.filter(({ brain }) => sameName(shortName(brain.info.name), name));
  if (namesakes.length > 0) {
    const names = namesakes.map(({ brain }) => brain.fullName).join(", ");
    throw new AcervoError(
      "invalid_input",
      `"${name}" could mean ${names}.`,
      "Give that full name.",
    );
  }
  const silent = failures.find(
    (one) => !name.includes("/") || key(name).startsWith(`${one.name}/`),
  );
  if (!silent) return undefined;
  const { code, message, hint, next } = silent.error;
  throw new AcervoError(
    code,
    `The brain "${name}" is not on this device. ${message}`,
    next ?? hint,
  );
}

const leftOut = (error: unknown) => `${toAcervoError(error).message} What it holds is left out.`;

/** Asks each server at once. Those that fail leave a warning in place of an answer. */
export async function askEach<T>(found: Survey, ask: (server: Server) => Promise<T[]>) {
  const warnings = found.failures.map(({ error }) => leftOut(error));
  const answers = await Promise.all(
    found.servers.map((server) =>
      ask(server).catch((error: unknown) => {
        const { message } = toAcervoError(error);
        const isNamed = message.includes(`"${server.name}"`);
        warnings.push(`${isNamed ? "" : `The remote "${server.name}" failed: `}${leftOut(error)}`);
        return [];
      }),
    ),
  );
  return { answers: answers.flat(), warnings };
}

export async function alwaysRecalled(session: Session): Promise<string[]> {
  const brains = await readableBrains(session);
  return brains.filter(({ recall }) => recall === "always").map(({ name }) => name);
}
