import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { AcervoError } from "../../errors.js";
import type { ChatSettings } from "../../models/chat-settings.js";
import type { EmbeddingSettings } from "../../models/embeddings.js";
import { SETTINGS_FILE } from "../../storage/manifest.js";
import { type Chunking, chunkStrategies, defaultChunking } from "../../text/chunks/chunking.js";
import { withHome } from "../../text/home-path.js";
import {
  meansOff,
  type SettingKey,
  settingDefinitions,
  settingKey,
  settingKeys,
  shorthandOf,
} from "./setting-keys.js";
import { readYamlFile } from "./yaml-file.js";

export interface Settings {
  /** The name under which a person's records and decisions are filed. */
  person: string;
  /** Undefined when vectors are turned off. */
  embeddings: EmbeddingSettings | undefined;
  chat: ChatSettings & { tools: boolean; timeoutMs: number; summaries: boolean };
  /** Undefined if one of its settings is no good. The index then stays cut as it is. */
  chunking: Chunking | undefined;
  crawl: { allowPrivate: boolean };
  hooks: { remind: boolean };
  tokens: { rateLimit: number };
  limits: Record<"brains" | "brainsPerMember", number | undefined>;
  /** About what the file says to no effect. */
  warnings: string[];
}

/** A value in acervo.yaml. */
export interface WrittenSetting {
  /** The keys that lead to it, as they are spelled there. */
  path: string[];
  /** Undefined if this release knows no such setting. */
  key: SettingKey | undefined;
  /** Undefined if it is no good. */
  value: string | undefined;
}

function collect(value: unknown, path: string[]): WrittenSetting[] {
  const name = path.join(".");
  const short = shorthandOf(name);
  const isSection = path.length === 0 || short !== undefined;
  if (isSection && typeof value === "object" && value !== null && !Array.isArray(value)) {
    return Object.entries(value).flatMap(([key, child]) => collect(child, [...path, key]));
  }
  const key = isSection ? (short ?? "embeddings.provider") : settingKey(name);
  const text = typeof value === "string" ? value.trim() : undefined;
  if (key && text === "") return [];
  return [{ path, key, value: key && text && settingDefinitions[key].read(text) }];
}

export async function writtenSettings(yaml: string, dir: string): Promise<WrittenSetting[]> {
  return collect(await readYamlFile(yaml, join(dir, SETTINGS_FILE)), []);
}

/** What is wrong with a setting. It never quotes the value, which may hold a credential. */
export function settingProblem(written: WrittenSetting[], key: SettingKey): string | undefined {
  const values = new Set(written.filter((one) => one.key === key).map((one) => one.value));
  const subject = `\`${key}\` in ${SETTINGS_FILE}`;
  if (values.has(undefined)) return `${subject} must be ${settingDefinitions[key].expected}.`;
  return values.size > 1 ? `${subject} is given twice, with different values.` : undefined;
}

export const unknownSettings = (written: WrittenSetting[]) =>
  written
    .filter(({ key }) => !key)
    // What is not shaped like a name may be a key that was pasted in the wrong place.
    .map(({ path }) =>
      path.map((name) => (/^[\p{L} ._-]{1,40}$/u.test(name) ? name : "…")).join("."),
    )
    .map((name) => `\`${name}\` in ${SETTINGS_FILE} is not a setting, and has no effect.`);

const MEND = "Correct it, or unset it.";

export const vectorsOffByEnvironment = () => meansOff(process.env.ACERVO_EMBEDDINGS ?? "");

/** `owner/name` is a model on the hub, unless the workspace has such a folder. */
function localModel(model: string, dir: string): string {
  const path = resolve(dir, withHome(model));
  const mayBeName = /^\w[\w.-]*(\/[\w.-]+)?$/.test(model);
  return mayBeName && !existsSync(path) ? model : path;
}

function embeddingSettings(
  given: (key: SettingKey) => string | undefined,
  dir: string,
): EmbeddingSettings | undefined {
  const provider = vectorsOffByEnvironment() ? "off" : given("embeddings.provider");
  if (provider === "off") return undefined;
  const model = given("embeddings.model") ?? settingDefinitions["embeddings.model"].default;
  if (provider !== "openai") return { provider: "local", model: localModel(model, dir) };
  return {
    provider,
    model,
    url: given("embeddings.url"),
    apiKeyEnv: given("embeddings.apiKeyEnv"),
  };
}

function chunkingSettings(given: (key: SettingKey) => string | undefined): Chunking {
  const strategy = given("chunking.strategy");
  return {
    strategy: chunkStrategies.find((known) => known === strategy) ?? defaultChunking.strategy,
    size: Number(given("chunking.size") ?? defaultChunking.size),
    overlap: Number(given("chunking.overlap") ?? defaultChunking.overlap),
  };
}

/**
 * The settings in force: those in the text of acervo.yaml, then the environment over them. A bad
 * value is refused, as its default might send or allow more than was meant. Chunking can do neither.
 */
export async function readSettings(yaml: string, dir: string): Promise<Settings> {
  const written = await writtenSettings(yaml, dir);
  function given(key: SettingKey): string | undefined {
    const problem = settingProblem(written, key);
    if (!problem) return written.find((one) => one.key === key)?.value;
    throw new AcervoError("configuration", problem, { step: "set", subject: key, advice: MEND });
  }
  const person = given("person") ?? settingDefinitions.person.default;
  const badChunking = settingKeys
    .filter((key) => key.startsWith("chunking.") && settingProblem(written, key))
    .map((key) => `${settingProblem(written, key)} Text is cut as before. ${MEND}`);
  const chunking = badChunking.length > 0 ? undefined : chunkingSettings(given);
  const warnings = [...badChunking, ...unknownSettings(written)];
  const crawl = { allowPrivate: given("crawl.allowPrivate") === "true" };
  const hooks = { remind: given("hooks.remind") !== "false" };
  const most = (key: SettingKey) => (given(key) === undefined ? undefined : Number(given(key)));
  const limits = { brains: most("limits.brains"), brainsPerMember: most("limits.brainsPerMember") };
  const rateLimit = given("tokens.rateLimit") ?? settingDefinitions["tokens.rateLimit"].default;
  const tokens = { rateLimit: Number(rateLimit) };
  const chat = {
    provider: given("chat.provider"),
    model: given("chat.model"),
    url: given("chat.url"),
    apiKeyEnv: given("chat.apiKeyEnv"),
    tools: given("chat.tools") !== "false",
    timeoutMs: 1000 * Number(given("chat.timeout") ?? settingDefinitions["chat.timeout"].default),
    summaries: given("chat.summaries") !== "false",
  };
  const embeddings = embeddingSettings(given, dir);
  return { person, chat, chunking, crawl, hooks, tokens, limits, embeddings, warnings };
}
