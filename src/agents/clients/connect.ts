import * as z from "zod";
import { agentName } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import { allBrains, named } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { lineField } from "../../core/workspace/input.js";
import { realPath } from "../../core/workspace/paths.js";
import { projectOf } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { offerOf } from "../distill/offer.js";
import { changeDistilling } from "../distill/settings.js";
import type { Binding } from "./bindings.js";
import type { FileChange } from "./client-setup.js";
import {
  type ClientName,
  type ConnectionScope,
  clientNames,
  clients,
  connectionScopes,
} from "./clients.js";
import { neededVariables, placeIn } from "./connections.js";
import { SERVER_NAME } from "./launch.js";
import { commandOf, ownScript } from "./launcher.js";
import { projectFolder } from "./places.js";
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

/** Reads the client's files, and changes none. */
async function begin(session: Session, input: z.output<typeof disconnectInput>) {
  const { client, dryRun } = input;
  const { label, projectless } = clients[client];
  const scope = input.scope ?? (projectless ? "user" : "project");
  const project = projectless ? undefined : await projectFolder(session);
  if (scope === "project" && project === undefined) {
    throw new AcervoError(
      "invalid_input",
      projectless ? `${label} has no projects.` : "This is not a project's folder.",
      { step: "option", subject: "--user", advice: "Connect it for every folder." },
    );
  }
  const { setup, bound, others } = placeIn(
    session,
    client,
    scope === "project" ? project : undefined,
  );
  if (scope === "project" && project) setup.clear(project);

  async function finish(notes: unknown[], isConnecting = false): Promise<Disconnected> {
    setup.check();
    // A server makes no workspace, since a missing one may only be out of reach.
    if (!dryRun && isConnecting) await session.workspace.engine.create();
    if (!dryRun) setup.save();
    const said = notes.filter((note) => typeof note === "string");
    return { client, label, scope, dryRun, files: setup.changes, notes: said };
  }
  return { setup, bound, others, scope, project, finish };
}

/** The brain that an earlier connection to this workspace names, if it is still there. */
async function brainIn({ workspace }: Session, bound: Binding | undefined) {
  if (!bound?.brain || realPath(bound.dir) !== realPath(workspace.dir)) return undefined;
  return named(await allBrains(workspace), bound.brain)?.name;
}

export const connectClient = operation({
  input: connectInput,
  access: { onlyPeople: "manage", to: "connect a client" },
  async run(session, input): Promise<Connected> {
    const { setup, bound, others, scope, project, finish } = await begin(session, input);
    setup.requireOwn();
    const { dir, engine } = session.workspace;
    const agent = agentName(input.agent ?? bound?.agent ?? input.client);
    const brain = session.brain ?? (await brainIn(session, bound));
    const here = session.with({ brain, folder: project && session.folder });
    const everywhere = scope === "user" && brain === undefined && !setup.client.projectless;
    const trust = await trustOf(here, agent, everywhere);
    const offer = await offerOf(session, input.client, input.distill);
    const root = scope === "project" ? (await projectOf(session))?.root : undefined;
    const binding = {
      project: root,
      dir,
      database: engine.database,
      agent,
      brain: brain && trust.brain,
    };
    const all = [...others, binding].sort((a, b) =>
      (a.project ?? "").localeCompare(b.project ?? ""),
    );
    setup.write(all, await neededVariables(session));

    const grants = input.trust && !trust.trusted;
    const report = await finish(
      [
        ...setup.notes,
        /[/\\]_npx[/\\]/.test(ownScript()) &&
          "Acervo is running from npx's cache, which may be emptied. Install it, and connect again.",
        engine.database &&
          `Start ${setup.client.label} with ACERVO_DATABASE_URL set, since its password is not stored.`,
        setup.client.next,
      ],
      true,
    );
    const granted = grants && !input.dryRun ? await grantTrust(here, agent, everywhere) : trust;
    if (offer && input.distill && !input.dryRun) {
      await changeDistilling(session.workspace, { client: offer.client, auto: true });
    }
    return {
      ...report,
      agent,
      command: commandOf(setup.folder, "mcp"),
      trust: { ...granted, trusted: input.dryRun ? grants || trust.trusted : granted.trusted },
      ...(offer && { distill: { provider: offer.provider, on: offer.on || input.distill } }),
    };
  },
});

export const disconnectClient = operation({
  input: disconnectInput,
  access: { onlyPeople: "manage", to: "disconnect a client" },
  async run(session, input): Promise<Disconnected> {
    const { setup, bound, others, finish } = await begin(session, input);
    if (bound || others.length === 0) setup.write(others);
    const offer = await offerOf(session, input.client, false);
    return finish([
      setup.isForeign &&
        `The server called "${SERVER_NAME}" in ${setup.server.path} is not Acervo's, and stays.`,
      others.some(({ project }) => !project) &&
        "It stays connected for every folder, until you disconnect that too.",
      offer?.on &&
        `Chats of the agents that stay connected still go to ${offer.provider}, until you turn that off in the distill settings.`,
    ]);
  },
});
