import { agentName } from "../workspace/agent-name.js";
import { requirePerson } from "../workspace/operation.js";
import type { Session } from "../workspace/session.js";
import { runsApi } from "./agents.js";
import { askApi } from "./ask.js";
import { chatsApi } from "./chats.js";
import { connectionsApi } from "./connections.js";
import { consolidateApi } from "./consolidate.js";
import { contextApi } from "./context.js";
import { foldersApi } from "./folders.js";
import { graphApi } from "./graph.js";
import { historyApi } from "./history.js";
import { articlesApi, knowledgeApi } from "./knowledge.js";
import { memoryFilesApi } from "./memory-files.js";
import { recordsApi } from "./records.js";
import { remoteApi, withRemotes } from "./remote.js";
import { searchApi } from "./search.js";
import { SESSION } from "./session-of.js";
import { sourcesApi } from "./sources.js";
import { teamApi } from "./team.js";
import { transfersApi } from "./transfers.js";
import { workspaceApi } from "./workspace.js";

// Each call loads its feature when first made, so a command pays only for what it uses.

function contentApi(session: Session) {
  return withRemotes(session, {
    ...recordsApi(session),
    ...consolidateApi(session),
    ...sourcesApi(session),
    ...transfersApi(session),
    ...searchApi(session),
    ...askApi(session),
    articles: articlesApi(session),
    ...foldersApi(session),
    ...graphApi(session),
  });
}

/** The records, sources and search of one brain. */
export type Brain = ReturnType<typeof contentApi> & { name: string };

/** An open workspace. Calls that name no brain use those of the project, or else `default`. */
export interface Acervo
  extends ReturnType<typeof contentApi>,
    ReturnType<typeof workspaceApi>,
    ReturnType<typeof runsApi>,
    ReturnType<typeof contextApi>,
    ReturnType<typeof historyApi>,
    ReturnType<typeof chatsApi>,
    ReturnType<typeof teamApi>,
    ReturnType<typeof remoteApi>,
    ReturnType<typeof connectionsApi>,
    ReturnType<typeof memoryFilesApi>,
    ReturnType<typeof knowledgeApi> {
  /** The workspace's folder. */
  readonly dir: string;
  /** The agent that it acts as, if it does not act as the person. */
  readonly agent: string | undefined;
  brain(name: string): Brain;
  /** The same open workspace, acting as an agent. Closing either closes both. */
  as(agent: string): Acervo;
  close(): Promise<void>;
}

export function acervoApi(session: Session): Acervo {
  return {
    ...{ [SESSION]: session },
    ...contentApi(session),
    ...withRemotes(session, workspaceApi(session)),
    ...runsApi(session),
    ...contextApi(session),
    ...memoryFilesApi(session),
    ...withRemotes(session, knowledgeApi(session)),
    ...historyApi(session),
    ...chatsApi(session),
    ...teamApi(session),
    ...remoteApi(session),
    ...connectionsApi(session),
    dir: session.workspace.dir,
    agent: session.agent,
    brain: (name) => ({ name, ...contentApi({ ...session, brain: String(name) }) }),
    as(agent) {
      requirePerson(session, "act as another agent");
      return acervoApi({ ...session, agent: agentName(agent) });
    },
    close: () => session.workspace.close(),
  };
}
