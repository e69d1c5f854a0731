export const AGENTS_ROOT = "agents";
export const HISTORY_ROOT = "history";
export const CHATS_ROOT = "chats";
/** The addresses and tokens of team servers. It is on the disk whatever the engine. */
export const REMOTES_ROOT = ".remotes";
/** The repositories that this device has seen. It is on the disk whatever the engine. */
export const PROJECTS_ROOT = ".projects";
export const LINKS_FILE = "projects.yaml";
/** How the linked repositories are recognised on any device. */
export const REPOSITORIES_FILE = "repositories.jsonl";
export const TEAM_ROOT = "team";
/** The folders whose documents are indexed. */
export const INDEXED_ROOTS = ["brains", AGENTS_ROOT, HISTORY_ROOT];
/** All that Acervo keeps at the top of a workspace, but for its settings. No agent reads it as a file. */
export const PRIVATE_NAMES = [
  ...INDEXED_ROOTS,
  CHATS_ROOT,
  TEAM_ROOT,
  REMOTES_ROOT,
  "logs",
  ".index",
  ".journal",
  PROJECTS_ROOT,
  LINKS_FILE,
  REPOSITORIES_FILE,
];
export const LOG_FILE = "logs/agents.jsonl";
export const BRAIN_FILE = "brain.yaml";
export const FOLDERS_FILE = "folders.yaml";
export const GRAPH_FILE = "graph.yaml";
/** The folder of a brain that keeps what was replaced in its notes and articles. */
export const VERSIONS_FOLDER = "versions";

/**
 * Bounds that hold, in byte order, exactly the names of end users' brains. There may be millions, so
 * what goes through all brains steps over these. No member's handle starts with "~u".
 */
export const USER_BRAINS = { from: "user@~u", before: "user@~v" };
export const USER_PATHS = {
  from: `brains/${USER_BRAINS.from}`,
  before: `brains/${USER_BRAINS.before}`,
};

export const isUserBrain = (brain: string) => brain.startsWith(USER_BRAINS.from);
export const isUserPath = (path: string) => path.startsWith(USER_PATHS.from);

const STORE_PREFIX = "agent:";

/** The name under which an agent's own store is indexed. No brain's name has a colon. */
export const storeOf = (agent: string) => STORE_PREFIX + agent;

/** The agent whose store this is. Undefined for a brain. */
export const ownerOf = (brain: string) =>
  brain.startsWith(STORE_PREFIX) ? brain.slice(STORE_PREFIX.length) : undefined;

export function brainFolder(brain: string): string {
  const agent = ownerOf(brain);
  return agent === undefined ? `brains/${brain}` : `${AGENTS_ROOT}/${agent}`;
}

/** Agents' stores and the chats of this machine's apps. Chats with the assistant are shared. */
export function staysOnDevice(path: string): boolean {
  const [root, partition] = path.split("/", 2);
  return root === AGENTS_ROOT || (root === HISTORY_ROOT && partition !== "assistant");
}

export const isMarkdown = (path: string) => /\.(md|markdown)$/i.test(path);

/** Whether the file holds what a model extracted from a source. */
export const isExtraction = (path: string) =>
  /^brains\/[^/]+\/graph\/extracted\/[^/]+\.json$/.test(path);

/** Whether the index keeps track of the file at this path. */
export function isIndexed(path: string): boolean {
  const [root = "", , ...rest] = path.split("/");
  if (!INDEXED_ROOTS.includes(root)) return false;
  if (root === HISTORY_ROOT) return rest[0] === "conversations" && isMarkdown(path);
  if (root === AGENTS_ROOT) return rest.length > 1 && isMarkdown(path);
  if (isExtraction(path)) return true;
  if (rest[0] === VERSIONS_FOLDER) return false;
  return rest.length === 1 ? rest[0] === BRAIN_FILE || rest[0] === FOLDERS_FILE : isMarkdown(path);
}

export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Bounds that hold, in byte order, exactly the paths below a folder. */
export const pathsBelow = (folder: string) => ({ from: `${folder}/`, before: `${folder}0` });
