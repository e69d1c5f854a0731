import { agentName } from "../../core/access/actor.js";
import { asUser } from "../../core/access/end-user.js";
import type { Session } from "../../core/access/session.js";
import { publicCalls } from "../catalogue/index.js";
import { contentCalls } from "../catalogue/local.js";
import { methodsOf } from "../invoke.js";
import type { Methods } from "../signatures.js";

type Content = Methods<typeof contentCalls>;

interface Watching {
  /** Indexes saved files and embeds new passages in the background, until `close()`. */
  keepCurrent(): void;
  /** `watch` does as `keepCurrent` does. */
  folders: Content["folders"] & { watch(): void };
}

/** The records, sources and search of one brain. */
export interface Brain extends Omit<Content, "folders">, Watching {
  name: string;
}

/** An open workspace. Calls that name no brain use those of the project, or else `default`. */
export interface Acervo extends Omit<Methods<typeof publicCalls>, "folders">, Watching {
  /** The workspace's folder. */
  readonly dir: string;
  /** The agent that it acts as, if it does not act as the person. */
  readonly agent: string | undefined;
  /** The end user that it is confined to, if it is. */
  readonly userId: string | undefined;
  brain(name: string): Brain;
  /** The same open workspace, confined to one user of your application. Closing either closes both. */
  user(id: string): Acervo;
  /** The same open workspace, acting as an agent. Closing either closes both. */
  as(agent: string): Acervo;
  /** Calls `listener` within a second of a write by any process. Resolves to a way to stop. */
  onChange(listener: () => void): Promise<() => void>;
  close(): Promise<void>;
}

const SESSION = Symbol.for("acervo.session");

/** For the doors that need more of an open workspace than its public calls. */
export const sessionOf = (acervo: Acervo) => (acervo as Acervo & { [SESSION]: Session })[SESSION];

function watching<Calls extends Content>({ workspace }: Session, calls: Calls) {
  function keepCurrent(): void {
    import("../../admin/keep-current.js")
      .then(({ keepCurrent }) => keepCurrent(workspace.background))
      .catch((error: unknown) => workspace.warn(`Embedding has stopped. ${error}`));
  }
  return { ...calls, keepCurrent, folders: { ...calls.folders, watch: keepCurrent } };
}

export function acervoApi(session: Session): Acervo {
  const { workspace } = session;
  return {
    ...{ [SESSION]: session },
    ...watching(session, methodsOf(session, publicCalls)),
    dir: workspace.dir,
    agent: session.agent,
    userId: session.actor.endUser?.id,
    user: (id) => acervoApi(asUser(session, id)),
    brain: (name) => ({
      name,
      ...watching(session, methodsOf(session.with({ brain: String(name) }), contentCalls)),
    }),
    as(agent) {
      session.requirePerson("act as another agent");
      return acervoApi(session.as({ agent: agentName(agent) }));
    },
    onChange: async (listener) =>
      (await import("../../admin/changes.js")).onChange(workspace.background, listener),
    close: () => workspace.close(),
  };
}
