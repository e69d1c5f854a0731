import { rmSync } from "node:fs";
import { dirname } from "node:path";
import type { Session } from "../../core/access/session.js";
import { deviceLog, pruneLogs } from "../../storage/device-log.js";
import { digest } from "../../text/digest.js";
import type { HookEvent } from "./event.js";

/** A chat that was killed never ends. One that is resumed starts its list anew. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** The refs that hooks have put in a chat. A subagent has a context, and so a list, of its own. */
export function givenTo({ workspace, agent }: Session, { session_id, agent_id }: HookEvent) {
  const log = deviceLog(
    workspace.dir,
    `given/${digest(JSON.stringify([agent, session_id, agent_id]))}.jsonl`,
  );
  const forget = () => rmSync(log.file, { force: true });
  return {
    refs: () => new Set(log.read().filter(Array.isArray).flat().map(String)),
    /** When the chat was given its brief, if it had one. */
    briefedAt: (): number | undefined => Object(log.read()[0]).at,
    /** Notes that a turn has ended, and says if it was the first since the client started. */
    endTurn(): boolean {
      const isFirst = !log.read().some((entry) => Object(entry).turnEnded);
      if (session_id && isFirst) log.append({ turnEnded: true });
      return isFirst;
    },
    forget,
    add(refs: string[]): void {
      if (session_id && refs.length > 0) log.append(refs);
    },
    restart(refs: string[]): void {
      forget();
      if (!session_id || refs.length === 0) return;
      log.append({ at: Date.now() });
      log.append(refs);
      pruneLogs(dirname(log.file), KEPT_MS);
    },
  };
}
