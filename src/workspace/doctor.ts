import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { toAcervoError } from "../errors.js";
import { describeFolders } from "../folders/folder-info.js";
import { chatState } from "../models/chat-settings.js";
import { DEFAULT_MODEL, type EmbeddingSettings, modelState } from "../models/embeddings.js";
import { checkFormat, FORMAT_VERSION, SETTINGS_FILE } from "../storage/folder/manifest.js";
import { visibleProblems, visibleVectors } from "../team/brain-index.js";
import { operation, requirePerson } from "./operation.js";
import { readLinks } from "./project.js";
import { allBrains, named } from "./reach.js";
import { requireAccess } from "./rights.js";
import type { Session } from "./session.js";
import { settingKeys } from "./setting-keys.js";
import { settingProblem, writtenSettings } from "./settings.js";

export interface Check {
  name: string;
  state: "ok" | "warning" | "failed";
  detail: string;
  fix?: string;
}

export interface Diagnosis {
  /** False if a check failed. Warnings leave it true. */
  ok: boolean;
  checks: Check[];
}

type Finding = Omit<Check, "name">;

const LISTED = 10;

const ok = (detail: string): Finding => ({ state: "ok", detail });
const warning = (detail: string, fix: string): Finding => ({ state: "warning", detail, fix });
const failed = (detail: string, fix: string): Finding => ({ state: "failed", detail, fix });

function listed(sentences: string[]): string {
  const more = sentences.length > LISTED ? [`And ${sentences.length - LISTED} more.`] : [];
  return [...sentences.slice(0, LISTED), ...more].join(" ");
}

function checkNode(): Finding {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const detail = `Node.js ${process.versions.node}.`;
  const supported = major > 20 || (major === 20 && minor >= 19);
  return supported ? ok(detail) : failed(detail, "Install Node.js 20.19 or later.");
}

function checkFolder({ workspace: { dir, engine } }: Session): Finding {
  let nearest = dir;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  const inside = ["brains", ".index", ".journal", "logs"].map((name) => join(dir, name));
  for (const folder of [nearest, ...inside.filter(existsSync)]) accessSync(folder, constants.W_OK);
  if (engine.database) return ok(`${dir} can be written, for what stays on this device.`);
  return ok(engine.exists() ? `${dir} can be written.` : `The first write will create ${dir}.`);
}

async function checkVersion({ workspace: { dir, engine } }: Session): Promise<Finding> {
  checkFormat(dir);
  if (!engine.database) return ok(`Format version ${FORMAT_VERSION}.`);
  await engine.transact(async () => {});
  return ok(`Format version ${FORMAT_VERSION}, in PostgreSQL with pgvector at ${engine.database}.`);
}

async function checkSettings({ workspace }: Session): Promise<Finding> {
  const written = await writtenSettings(await workspace.readText(SETTINGS_FILE), workspace.dir);
  const problems = settingKeys.flatMap((key) => settingProblem(written, key) ?? []);
  if (problems.length > 0) {
    return failed(listed(problems), "Run `acervo config set KEY VALUE` or `config unset KEY`.");
  }
  const unknown = written.filter(({ key }) => !key);
  if (unknown.length === 0) return ok("The settings are valid.");
  return warning(
    listed(unknown.map(({ path }) => `\`${path.join(".")}\` is not a setting, and has no effect.`)),
    `Correct or remove that in ${SETTINGS_FILE}. \`acervo config list\` shows the settings.`,
  );
}

/** As an operation, it replaces an index that SQLite refuses to read. */
const verifyIndex = operation({
  input: z.strictObject({}),
  onlyPeople: false,
  async run({ workspace }) {
    await workspace.refresh(true);
    return workspace.engine.verify();
  },
});

async function checkIndex(session: Session): Promise<Finding> {
  const findings = await verifyIndex(session, {});
  if (findings.length === 0) return ok("The index is sound and matches the files.");
  return failed(
    `The index is damaged: ${findings.join("; ").replace(/\s+/g, " ").slice(0, 300)}`,
    session.workspace.engine.database
      ? "Run REINDEX SCHEMA on the workspace's schema. Nothing is lost."
      : `Delete ${join(session.workspace.dir, ".index")}. It is rebuilt from the files, and nothing is lost.`,
  );
}

async function checkFiles(session: Session): Promise<Finding> {
  const problems = await visibleProblems(session);
  if (problems.length === 0) return ok("Every file was read cleanly.");
  return warning(
    listed(problems.map(({ path, problem }) => `${path}: ${problem}`)),
    "Mend those files in an editor. `acervo status --json` lists them all.",
  );
}

async function checkLinks({ workspace }: Session): Promise<Finding> {
  const brains = await allBrains(workspace.db);
  const faults = [...(await readLinks(workspace))].flatMap(([folder, names]) => [
    ...(existsSync(folder) ? [] : [`The folder ${folder} is gone.`]),
    ...(names.length > 0 ? [] : [`${folder} has no brain left to write to.`]),
    ...names
      .filter((name) => !named(brains, name))
      .map((name) => `${folder} is linked to the brain "${name}", which is gone.`),
  ]);
  if (faults.length === 0) return ok("Every link leads to a folder and a brain.");
  return warning(listed(faults), "Run `acervo brains link` or `unlink`, or edit projects.yaml.");
}

async function checkIndexedFolders(session: Session): Promise<Finding> {
  const faults = (await describeFolders(session)).flatMap(({ path, state, failed }) => [
    ...(state === "missing" ? [`The folder ${path} is missing.`] : []),
    ...(failed > 0 ? [`Files that could not be read in ${path}: ${failed}.`] : []),
  ]);
  if (faults.length === 0) return ok("Every indexed folder is there and was read.");
  return warning(listed(faults), "See `acervo index health`, or run `acervo folders remove PATH`.");
}

function checkEndpoint({ url, model, apiKeyEnv }: EmbeddingSettings): Finding {
  if (!url)
    return failed("The endpoint has no address.", "Run `acervo config set embeddings.url URL`.");
  if (apiKeyEnv && !process.env[apiKeyEnv]) {
    return failed(
      "The environment variable that embeddings.apiKeyEnv names is not set.",
      "Set it to the endpoint's key, or run `acervo config unset embeddings.apiKeyEnv`.",
    );
  }
  if (model !== DEFAULT_MODEL) return ok(`${model} at ${url}, which this check does not call.`);
  return warning(
    `The endpoint will be asked for the default model, ${model}.`,
    "Name one that it serves with `acervo config set embeddings.model NAME`.",
  );
}

async function checkModel({ workspace }: Session): Promise<Finding> {
  const { embeddings } = await workspace.settings();
  if (!embeddings) return ok("Vectors are turned off, so search goes by keywords.");
  if (embeddings.provider === "openai") return checkEndpoint(embeddings);
  const { state, path, detail = "" } = await modelState(embeddings);
  if (state === "ready") return ok(`${embeddings.model} is ready.`);
  if (path === embeddings.model) {
    return failed(detail, "Name a whole model's folder with `acervo config set embeddings.model`.");
  }
  if (state === "damaged") return failed(detail, `Delete ${path}, then run \`acervo sync\`.`);
  return warning(
    `${embeddings.model} is not downloaded yet.`,
    "The first search by meaning downloads it.",
  );
}

async function checkChat({ workspace }: Session): Promise<Finding> {
  const {
    state,
    model,
    host,
    problem = "",
    fix = "",
  } = chatState((await workspace.settings()).chat);
  if (state === "off") return ok("No chat model is set up. Only a few commands need one.");
  if (state === "incomplete") return warning(problem, fix);
  return ok(`${model} at ${host}, which this check does not call.`);
}

async function checkVectors(session: Session): Promise<Finding> {
  const { passages, pending } = await visibleVectors(session);
  if (pending === 0) return ok("No passage waits for a vector.");
  return warning(`Passages without a vector: ${pending} of ${passages}.`, "Run `acervo sync`.");
}

/** A check is left out if one that it needs has failed, so that each fault is told once. */
const checks: [name: string, run: (session: Session) => Finding | Promise<Finding>, ...string[]][] =
  [
    ["node", checkNode],
    ["workspace", checkFolder],
    ["format", checkVersion],
    ["settings", checkSettings],
    ["index", checkIndex, "format"],
    ["files", checkFiles, "index"],
    ["links", checkLinks, "index"],
    ["folders", checkIndexedFolders, "index"],
    ["model", checkModel, "settings"],
    ["chat", checkChat, "settings"],
    ["vectors", checkVectors, "settings", "index"],
  ];

/** Not an operation, since it must answer when the index cannot even be opened. */
export async function diagnose(session: Session): Promise<Diagnosis> {
  requirePerson(session, "examine the whole workspace");
  requireAccess(session, "manage");
  const results: Check[] = [];
  const passed = (name: string) =>
    results.some((one) => one.name === name && one.state !== "failed");
  for (const [name, run, ...needs] of checks) {
    if (!needs.every(passed)) continue;
    try {
      results.push({ name, ...(await run(session)) });
    } catch (error) {
      const { message, hint } = toAcervoError(error);
      const isTold = results.some(({ detail }) => detail === message);
      if (isTold && session.workspace.engine.database) continue;
      results.push({ name, ...failed(message, hint) });
    }
  }
  if (passed("links")) {
    const { checkConnections } = await import("../connect/check-connections.js");
    results.push(...(await checkConnections(session)));
  }
  return { ok: results.every(({ state }) => state !== "failed"), checks: results };
}
