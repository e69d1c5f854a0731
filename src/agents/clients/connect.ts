import { isUtf8 } from "node:buffer";
import * as z from "zod";
import { agentName } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import { allBrains, named } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { lineField } from "../../core/workspace/input.js";
import { realPath } from "../../core/workspace/paths.js";
import { AcervoError } from "../../errors.js";
import { offerOf } from "../distill/offer.js";
import { changeDistilling } from "../distill/settings.js";
import type { ClientFile } from "./client-file.js";
import {
  type ClientName,
  type ConnectionScope,
  clientNames,
  clients,
  connectionScopes,
} from "./clients.js";
import { valueAt } from "./config-format.js";
import { FilePlan } from "./file-plan.js";
import { addHooks, removeHooks } from "./hook-entries.js";
import { argvOf, launchOf, namesAcervo, optionIn, refuseVariables, SERVER_NAME } from "./launch.js";
import { filesOf, isOwnSkill, projectFolder, skillPath, skillText } from "./places.js";
import { grantTrust, type Trust, trustOf } from "./trust.js";

const disconnectInput = z.strictObject({
  client: z.enum(clientNames),
  scope: z.enum(connectionScopes).optional(),
  dryRun: z.boolean().default(false),
});

const connectInput = disconnectInput.extend({
  agent: lineField().optional(),
  trust: z.boolean().default(false),
  /** Has the client's own command read each chat as it ends. A dry run names the provider. */
  distill: z.boolean().default(false),
});

export type ConnectOptions = Omit<z.input<typeof connectInput>, "client">;
export type DisconnectOptions = Omit<z.input<typeof disconnectInput>, "client">;

interface FileChange {
  part: "server" | "hooks" | "skill";
  path: string;
  change: "created" | "updated" | "removed" | "unchanged";
}

export interface Disconnected {
  client: ClientName;
  label: string;
  scope: ConnectionScope;
  dryRun: boolean;
  files: FileChange[];
  /** What the person should know or still has to do. */
  notes: string[];
}

export interface Connected extends Disconnected {
  agent: string;
  /** The server's command and arguments. */
  command: string[];
  trust: Trust;
  /** Who gets chats from the client's own command, if it has one, and whether that is turned on. */
  distill?: { provider: string; on: boolean };
}

function changeOf({ changed, original, text }: ClientFile): FileChange["change"] {
  if (!changed) return "unchanged";
  if (text === undefined) return "removed";
  return original ? "updated" : "created";
}

/** Reads the client's files, and changes none. */
async function begin(session: Session, input: z.output<typeof disconnectInput>) {
  const client = clients[input.client];
  const scope = input.scope ?? (client.project ? "project" : "user");
  const project = await projectFolder(session);
  const paths = filesOf(client, scope, project);
  if (!paths) {
    throw new AcervoError(
      "invalid_input",
      client.project ? "This is not a project's folder." : `${client.label} has no projects.`,
      { step: "option", subject: "--user", advice: "Connect it for every folder." },
    );
  }
  const plan = new FilePlan(scope === "project" ? project : undefined);
  const server = plan.open(paths.server);
  const hooks = paths.hooks ? plan.open(paths.hooks) : undefined;
  const skill = paths.skills ? plan.open(skillPath(paths.skills)) : undefined;
  const key = [client.servers, SERVER_NAME];
  const entry = valueAt(server.read(), key);
  const parts = [
    ["server", server],
    ["hooks", hooks],
    ["skill", skill],
  ] as const;

  function finish(notes: string[]): Disconnected {
    plan.check();
    if (!input.dryRun) plan.save();
    const files = parts.flatMap(([part, file]) =>
      file ? [{ part, path: file.path, change: changeOf(file) }] : [],
    );
    return { client: input.client, label: client.label, scope, dryRun: input.dryRun, files, notes };
  }
  const isOwn = namesAcervo(argvOf(entry), "mcp");
  return { client, scope, project, plan, server, hooks, skill, key, entry, isOwn, finish };
}

function encodingNotes(files: (ClientFile | undefined)[]): string[] {
  return [...new Set(files)].flatMap((file) =>
    file?.original && (!isUtf8(file.original) || file.original.includes(0))
      ? [`${file.path} is not saved as UTF-8, and the client may be unable to read it.`]
      : [],
  );
}

/** The brain that an earlier connection to this workspace names, if it is still there. */
async function brainIn({ workspace }: Session, argv: string[]): Promise<string | undefined> {
  const [dir, brain] = ["--dir", "--brain"].map((name) => optionIn(argv, name));
  if (!dir || !brain || realPath(dir) !== realPath(workspace.dir)) return undefined;
  return named(await allBrains(workspace), brain)?.name;
}

export const connectClient = operation({
  input: connectInput,
  access: { onlyPeople: "manage", to: "connect a client" },
  async run(session, input): Promise<Connected> {
    const { client, scope, project, plan, server, hooks, skill, key, entry, isOwn, finish } =
      await begin(session, input);
    if (entry !== undefined && !isOwn) {
      throw new AcervoError(
        "conflict",
        `${server.path} has a server called "${SERVER_NAME}" that is not Acervo's.`,
        "Rename or remove that entry. Nothing was changed.",
      );
    }
    const agent = agentName(input.agent ?? optionIn(argvOf(entry), "--as") ?? input.client);
    const brain = session.brain ?? (await brainIn(session, argvOf(entry)));
    const here = session.with({ brain, folder: client.project && project && session.folder });
    const trust = await trustOf(here, agent);
    const identity = { agent, dir: session.workspace.dir, brain: brain && trust.brain };
    const command = launchOf(["mcp"], identity);
    refuseVariables(command);
    const offer = await offerOf(session, input.client, input.distill);

    plan.put(server, key, client.entry(command));
    if (hooks && client.hooks) addHooks(plan, hooks, client.hooks, launchOf(["hook"], identity));
    const ownsSkill = isOwnSkill(skill?.text);
    if (skill && ownsSkill)
      skill.text = skillText(skill.text, client.label, launchOf([], identity));

    const notes = [
      !ownsSkill && `${skill?.path} is your own, and was left as it is.`,
      ...encodingNotes([server, hooks]),
      /[/\\]_npx[/\\]/.test(command[1] ?? "") &&
        "Acervo is running from npx's cache, which may be emptied. Install it, and connect again.",
      scope === "project" && "These files hold paths of this machine, so do not commit them.",
      client.next[scope],
      client.next.always,
    ];
    const report = finish(notes.filter((note) => typeof note === "string"));
    const grants = input.trust && !trust.trusted;
    const granted = grants && !input.dryRun ? await grantTrust(here, agent) : trust;
    if (offer && input.distill && !input.dryRun) {
      await changeDistilling(session.workspace, { client: offer.client, auto: true });
    }
    return {
      ...report,
      agent,
      command,
      trust: { ...granted, trusted: grants || trust.trusted },
      ...(offer && { distill: { provider: offer.provider, on: offer.on || input.distill } }),
    };
  },
});

export const disconnectClient = operation({
  input: disconnectInput,
  access: { onlyPeople: "manage", to: "disconnect a client" },
  async run(session, input): Promise<Disconnected> {
    const { client, plan, server, hooks, skill, key, entry, isOwn, finish } = await begin(
      session,
      input,
    );
    if (hooks) removeHooks(plan, hooks);
    if (isOwn) plan.remove(server, key);
    if (skill && isOwnSkill(skill.text)) skill.text = skillText(skill.text, client.label);
    const foreign = `The server called "${SERVER_NAME}" in ${server.path} is not Acervo's, and stays.`;
    const offer = await offerOf(session, input.client, false);
    const stillReads = `Chats of the agents that stay connected still go to ${offer?.provider}, until you turn that off in the distill settings.`;
    return finish([
      ...(entry !== undefined && !isOwn ? [foreign] : []),
      ...(offer?.on ? [stillReads] : []),
    ]);
  },
});
