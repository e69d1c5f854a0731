import { readRoster } from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import { lostHandles, nameIn } from "../team/lost-members.js";
import { type Finding, ok, warning } from "./finding.js";

export async function checkTeam({ workspace }: Session): Promise<Finding> {
  const roster = await readRoster(workspace);
  const names = (await lostHandles(workspace, roster)).map((handle) => `"${nameIn(handle)}"`);
  if (names.length === 0) return ok("Every personal brain and chat belongs to a known person.");
  return warning(
    `team/roster.json has lost members who have personal brains or chats: ${names.join(", ")}. They cannot sign in.`,
    {
      step: "terminal",
      subject: "members invite NAME --recover",
      advice: "Restore team/ from a backup, or let each back in.",
    },
  );
}
