import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../text/digest.js";
import { stateFolder } from "../../text/home-path.js";
import { isWithin, realPath } from "./paths.js";
import type { Settings } from "./settings.js";
import type { Workspace } from "./workspace.js";

// A workspace that is found above the current folder may have come with a cloned repository. Its
// settings must not send text or a key anywhere, nor read other folders, until this user has set them.

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const NAMES_ENDPOINT = /^(chat|embeddings)\.(provider|url|apiKeyEnv)$/;

const folder = () => join(stateFolder(), "approved-settings");
const markOf = (dir: string, key: string, value: string) =>
  join(folder(), digest(JSON.stringify([dir, key, value])));

function approve(dir: string, key: string, value: string): void {
  mkdirSync(folder(), { recursive: true });
  writeFileSync(markOf(dir, key, value), "");
}

export function approveSetting(dir: string, key: string, value: string): void {
  if (NAMES_ENDPOINT.test(key)) approve(dir, key, value);
}

export const approveFolder = (dir: string, path: string) => approve(dir, "folder", path);

/** Every call comes across a folder that is unread, and a process says so once. */
const warned = new Set<string>();

/** False, with a warning, for a folder outside a found workspace that this user did not add. */
export function mayIndex({ found, dir, warn }: Workspace, path: string): boolean {
  const mark = markOf(dir, "folder", path);
  if (!found || isWithin(realPath(dir), realPath(path)) || existsSync(mark)) return true;
  if (warned.has(mark)) return false;
  warned.add(mark);
  warn(
    `${path} is not read: it is listed in ${dir}, and was not added by you on this machine. To index it, run \`acervo folders add\`, or name the workspace with --dir.`,
  );
  return false;
}

type Endpoint = Partial<Record<"provider" | "url" | "apiKeyEnv", string | undefined>>;

/** The settings that decide what leaves this machine. With no address, a provider has its own. */
function outward({ provider, url, apiKeyEnv }: Endpoint): Endpoint {
  if (provider === "off" || provider === "local") return {};
  if (url === undefined) return { provider, apiKeyEnv };
  return LOOPBACK.includes(new URL(url).hostname) ? { apiKeyEnv } : { url, apiKeyEnv };
}

/** Turns off, with a warning, each model whose endpoint this user did not set. */
export function approvedOnly(settings: Settings, dir: string, warn: (text: string) => void) {
  function isApproved(section: "chat" | "embeddings"): boolean {
    const [key] =
      Object.entries(outward(settings[section] ?? {}))
        .map(([name, value]) => [`${section}.${name}`, value] as const)
        .find(([key, value]) => value !== undefined && !existsSync(markOf(dir, key, value))) ?? [];
    if (key === undefined) return true;
    warn(
      `The ${section} model is off: ${key} in ${dir} was not set by you on this machine. If you trust it, set it with \`acervo config set ${key} VALUE\`, or name the workspace with --dir.`,
    );
    return false;
  }
  return {
    ...settings,
    chat: isApproved("chat") ? settings.chat : { ...settings.chat, provider: "off" },
    embeddings: isApproved("embeddings") ? settings.embeddings : undefined,
  };
}
