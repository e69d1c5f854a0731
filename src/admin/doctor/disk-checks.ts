import { spawnSync } from "node:child_process";
import { belongsToAnother } from "../../core/access/brain-owner.js";
import type { Session } from "../../core/access/session.js";
import { aboutLink, LINK_ADVICE, linksBelow, standsIn } from "../../storage/folder/links.js";
import { holdsPersonalBrain } from "../../storage/folder/personal-brains.js";
import { INDEXED_ROOTS } from "../../storage/layout.js";
import { type Finding, failed, listed, ok, warning } from "./finding.js";

const PERSONAL_FILES = ":(glob)brains/*@*/**";

export function checkSymbolicLinks(session: Session): Finding {
  const { dir } = session.workspace;
  const links = INDEXED_ROOTS.flatMap((root) => linksBelow(dir, root)).filter(
    (link) => !belongsToAnother(session, link.split("/")[1] ?? ""),
  );
  if (links.length === 0) return ok("No part of a brain is behind a symbolic link.");
  const report = links.some((link) => standsIn(dir, link)) ? failed : warning;
  return report(listed(links.map(aboutLink)), LINK_ADVICE);
}

/** A .gitignore has no effect on the files that git already tracks. */
function tracksIgnoredBrain(dir: string): boolean {
  if (!holdsPersonalBrain(dir)) return false;
  const list = ["ls-files", "--cached", "--ignored", "--exclude-standard", "--", PERSONAL_FILES];
  const { stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", ...list], { cwd: dir });
  return stdout?.length > 0;
}

export function checkGit({ workspace: { dir } }: Session): Finding {
  if (!tracksIgnoredBrain(dir)) return ok("Git tracks no personal brain that it should ignore.");
  return warning(
    "Git tracks the files of a personal brain, so whoever has the repository can read them.",
    `In ${dir}, run \`git rm -r --cached "${PERSONAL_FILES}"\` and commit. Earlier commits still hold them.`,
  );
}
