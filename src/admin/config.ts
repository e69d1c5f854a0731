import * as z from "zod";
import type { Page } from "../content/records/list.js";
import { operation } from "../core/access/operation.js";
import { readRoster, sameName } from "../core/access/roster.js";
import type { Session } from "../core/access/session.js";
import { approveSetting } from "../core/workspace/approvals.js";
import { lineField } from "../core/workspace/input.js";
import {
  type SettingKey,
  settingDefinitions,
  settingKey,
  settingKeys,
} from "../core/workspace/setting-keys.js";
import {
  settingProblem,
  vectorsOffByEnvironment,
  type WrittenSetting,
  writtenSettings,
} from "../core/workspace/settings.js";
import { editSettings } from "../core/workspace/settings-edit.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { AcervoError } from "../errors.js";
import { SETTINGS_FILE } from "../storage/manifest.js";
import { requireOverlap } from "../text/chunks/chunking.js";
import { redact } from "../text/secrets/secrets.js";

export interface Setting {
  key: string;
  /** What acervo.yaml says, or else the default. Null if there is none, or it is no good. */
  value: string | null;
  default: string | null;
  description: string;
  /** The environment variable that is in force in its place. */
  overriddenBy?: string;
  problem?: string;
}

function requireKey(given: string): SettingKey {
  const key = settingKey(given);
  if (key) return key;
  throw new AcervoError(
    "invalid_input",
    `There is no setting called "${redact(given).text}".`,
    `The settings are ${settingKeys.join(", ")}.`,
  );
}

function describe(written: WrittenSetting[], key: SettingKey): Setting {
  const definition = settingDefinitions[key];
  const problem = settingProblem(written, key);
  const value = written.find((one) => one.key === key)?.value ?? definition.default;
  const overridden = key === "embeddings.provider" && vectorsOffByEnvironment();
  return {
    key,
    value: problem || value === null ? null : redact(value).text,
    default: definition.default,
    description: definition.description,
    ...(overridden && { overriddenBy: "ACERVO_EMBEDDINGS" }),
    ...(problem && { problem }),
  };
}

const readWritten = async (workspace: Workspace) =>
  writtenSettings(await workspace.readText(SETTINGS_FILE), workspace.dir);

/** A setting's new value, or undefined for its default. */
type Edit = [key: SettingKey, value: string | undefined];

function checkedValue(key: SettingKey, given: string): string {
  const section = key.startsWith("chat.") ? "chat" : "embeddings";
  const keyHint = `Put the key in an environment variable, and set ${section}.apiKeyEnv to that variable's name.`;
  if (redact(given).count > 0) {
    const message = `That value holds a secret, and ${SETTINGS_FILE} is no place for one.`;
    throw new AcervoError("invalid_input", message, keyHint);
  }
  const { read, expected } = settingDefinitions[key];
  const value = read(given);
  if (value !== undefined) return value;
  const hint = key.endsWith(".url") ? keyHint : "Correct that and try again.";
  throw new AcervoError("invalid_input", `\`${key}\` must be ${expected}.`, hint);
}

/** Refuses the changes of a setting that would let one person pass for another. */
async function checkSettingChange(session: Session, key: SettingKey, value: string) {
  // The server's own token and its database's address are in such variables.
  const namesOwnSecret = key.endsWith(".apiKeyEnv") && /^(ACERVO_|PG)/i.test(value);
  if ((key === "person" || namesOwnSecret) && !session.isOwner) {
    const message = `Only the owner can make this change to \`${key}\`.`;
    throw new AcervoError("not_permitted", message, "Ask the owner.");
  }
  if (key !== "person") return;
  const { members, former } = await readRoster(session.workspace);
  if ([...members.map(({ name }) => name), ...former].some((name) => sameName(name, value))) {
    throw new AcervoError("conflict", `"${value}" is a member's name.`, "Choose another name.");
  }
}

/** Makes all of the edits in one write, or none. Returns what the file then says. */
async function store(session: Session, edits: Edit[]): Promise<WrittenSetting[]> {
  const { workspace } = session;
  const isSet = (written: WrittenSetting[], key: SettingKey) =>
    written.some((one) => one.key === key);
  const before = await readWritten(workspace);
  if (edits.every(([key, value]) => value === undefined && !isSet(before, key))) return before;
  return session.store.write(async ({ save }) => {
    let yaml = await workspace.readText(SETTINGS_FILE);
    let written = await writtenSettings(yaml, workspace.dir);
    for (const [key, value] of edits) {
      if (value === undefined && !isSet(written, key)) continue;
      await checkSettingChange(session, key, value ?? settingDefinitions[key].default ?? "");
      yaml = editSettings(yaml, written, key, value);
      written = await writtenSettings(yaml, workspace.dir);
    }
    if (edits.some(([key]) => key === "chunking.size" || key === "chunking.overlap")) {
      const number = (key: SettingKey) =>
        Number(describe(written, key).value ?? settingDefinitions[key].default);
      requireOverlap({ size: number("chunking.size"), overlap: number("chunking.overlap") });
    }
    for (const [key, value] of edits) {
      if (workspace.found && value !== undefined) approveSetting(workspace.dir, key, value);
    }
    await save(await workspace.textChange(SETTINGS_FILE, yaml));
    return written;
  });
}

const valueField = lineField(2000);
const keyInput = z.strictObject({ key: lineField() });

export const listSettings = operation({
  input: z.strictObject({}),
  access: { agentsToo: "read" },
  async run({ workspace }): Promise<Page<Setting>> {
    const written = await readWritten(workspace);
    return { items: settingKeys.map((key) => describe(written, key)), total: settingKeys.length };
  },
});

export const getSetting = operation({
  input: keyInput,
  access: { agentsToo: "read" },
  run: async ({ workspace }, { key }) => describe(await readWritten(workspace), requireKey(key)),
});

export const setSetting = operation({
  input: keyInput.extend({ value: valueField }),
  access: { onlyPeople: "manage", to: "change a setting" },
  async run(session, input) {
    const key = requireKey(input.key);
    return describe(await store(session, [[key, checkedValue(key, input.value)]]), key);
  },
});

export const unsetSetting = operation({
  input: keyInput,
  access: { onlyPeople: "manage", to: "change a setting" },
  async run(session, input) {
    const key = requireKey(input.key);
    return describe(await store(session, [[key, undefined]]), key);
  },
});

export const updateSettings = operation({
  input: z.strictObject({ values: z.record(lineField(), valueField.nullable()) }),
  access: { onlyPeople: "manage", to: "change a setting" },
  async run(session, { values }): Promise<Page<Setting>> {
    const edits = Object.entries(values).map(([given, value]): Edit => {
      const key = requireKey(given);
      return [key, value === null ? undefined : checkedValue(key, value)];
    });
    const written = await store(session, edits);
    return { items: edits.map(([key]) => describe(written, key)), total: edits.length };
  },
});
