import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { describeFolders } from "../../content/folders/folder-info.js";
import { operation } from "../../core/access/operation.js";
import { allBrains, named } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { visibleProblems } from "../../core/indexing/visible-index.js";
import { linkedFolder, readLinks } from "../../core/workspace/project.js";
import { settingKeys } from "../../core/workspace/setting-keys.js";
import { settingProblem, unknownSettings, writtenSettings } from "../../core/workspace/settings.js";
import { checkFormat, FORMAT_VERSION, SETTINGS_FILE } from "../../storage/manifest.js";
import { type Finding, failed, listed, ok, warning } from "./finding.js";

export function checkNode(): Finding {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const detail = `Node.js ${process.versions.node}.`;
  const supported = major > 20 || (major === 20 && minor >= 19);
  return supported ? ok(detail) : failed(detail, "Install Node.js 20.19 or later.");
}

export function checkFolder({ workspace: { dir, engine } }: Session): Finding {
  let nearest = dir;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  const inside = ["brains", ".index", ".journal", "logs"].map((name) => join(dir, name));
  for (const folder of [nearest, ...inside.filter(existsSync)]) accessSync(folder, constants.W_OK);
  if (engine.database) return ok(`${dir} can be written, for what stays on this device.`);
  return ok(engine.exists() ? `${dir} can be written.` : `The first write will create ${dir}.`);
}

export async function checkVersion({ workspace: { dir, engine } }: Session): Promise<Finding> {
  checkFormat(dir);
  if (!engine.database) return ok(`Format version ${FORMAT_VERSION}.`);
  await engine.transact(async () => {});
  return ok(`Format version ${FORMAT_VERSION}, in PostgreSQL with pgvector at ${engine.database}.`);
}

export async function checkSettings({ workspace }: Session): Promise<Finding> {
  const written = await writtenSettings(await workspace.readText(SETTINGS_FILE), workspace.dir);
  const problems = settingKeys.flatMap((key) => settingProblem(written, key) ?? []);
  if (problems.length > 0) {
    return failed(listed(problems), {
      step: "terminal",
      subject: "config set KEY VALUE",
      advice: "Correct or unset each.",
    });
  }
  const unknown = unknownSettings(written);
  if (unknown.length === 0) return ok("The settings are valid.");
  return warning(listed(unknown), {
    step: "command",
    subject: "config list",
    advice: `Correct or remove that in ${SETTINGS_FILE}.`,
  });
}

/** As an operation, it replaces an index that SQLite refuses to read. */
const verifyIndex = operation({
  input: z.strictObject({}),
  access: { agentsToo: "manage" },
  async run({ workspace }) {
    await workspace.refresh("thorough");
    return workspace.engine.verify();
  },
});

export async function checkIndex(session: Session): Promise<Finding> {
  const findings = await verifyIndex(session, {});
  if (findings.length === 0) return ok("The index is sound and matches the files.");
  return failed(
    `The index is damaged: ${findings.join("; ").replace(/\s+/g, " ").slice(0, 300)}`,
    session.workspace.engine.database
      ? "Run REINDEX SCHEMA on the workspace's schema. Nothing is lost."
      : `Delete ${join(session.workspace.dir, ".index")}. It is rebuilt from the files, and nothing is lost.`,
  );
}

export async function checkFiles(session: Session): Promise<Finding> {
  const problems = (
    await Promise.all(session.workspace.parts.map((part) => visibleProblems(session, part)))
  ).flat();
  if (problems.length === 0) return ok("Every file was read cleanly.");
  return warning(listed(problems.map(({ path, problem }) => `${path}: ${problem}`)), {
    step: "index-health",
    advice: "Mend those files in an editor.",
  });
}

export async function checkLinks({ workspace }: Session): Promise<Finding> {
  const brains = await allBrains(workspace);
  const links = await readLinks(workspace);
  const faults = [...links].flatMap(([folder, names]) => [
    ...(existsSync(linkedFolder(folder, links)) ? [] : [`The folder ${folder} is gone.`]),
    ...(names.length > 0 ? [] : [`${folder} has no brain left to write to.`]),
    ...names
      .filter((name) => !named(brains, name))
      .map((name) => `${folder} is linked to the brain "${name}", which is gone.`),
  ]);
  if (faults.length === 0) return ok("Every link leads to a folder and a brain.");
  return warning(listed(faults), {
    step: "link-brain",
    advice: "Edit projects.yaml, or link the folder afresh.",
  });
}

export async function checkIndexedFolders(session: Session): Promise<Finding> {
  const faults = (await describeFolders(session)).flatMap(({ path, state, failed }) => [
    ...(state === "missing" ? [`The folder ${path} is missing.`] : []),
    ...(failed > 0 ? [`Files that could not be read in ${path}: ${failed}.`] : []),
  ]);
  if (faults.length === 0) return ok("Every indexed folder is there and was read.");
  return warning(listed(faults), {
    step: "index-health",
    advice: "Mend the folder, or stop indexing it.",
  });
}
