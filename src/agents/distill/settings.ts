import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { chatState } from "../../models/chat-settings.js";
import { type HeadlessClient, headlessClients } from "../../models/client-commands.js";
import { today } from "../../text/dates/time-zone.js";
import { dropEndings, endings } from "./queue.js";
import { hasConsent, readerOf } from "./reader.js";
import { readState, writeState } from "./state.js";

export interface DistillSettings {
  /** Whether chats are read as they end. `paused`: they were, but the provider has since changed. */
  auto: "on" | "off" | "paused";
  /** Who gets the chats. Absent if there is no model. */
  provider?: string;
  /** The client whose own command is the model. */
  client?: HeadlessClient;
  dailyTokens: number;
  usedToday: number;
  /** Why the last reading in the background stopped short. */
  problem?: string;
}

/** The day is this machine's, so that a caller's time zone cannot start another. */
export function dailyCap(workspace: Workspace) {
  const { day, tokens } = readState(workspace, "usage");
  const { dailyTokens } = readState(workspace, "choices");
  return { dailyTokens, usedToday: day === today(undefined) ? tokens : 0 };
}

export async function describeDistilling(workspace: Workspace): Promise<DistillSettings> {
  const reader = await readerOf(workspace);
  const { problem } = readState(workspace, "outcome");
  const wasOn = readState(workspace, "choices").consent !== undefined;
  return {
    auto: (await hasConsent(workspace)) ? "on" : wasOn ? "paused" : "off",
    ...(reader && { provider: reader.provider }),
    ...(reader?.client && { client: reader.client }),
    ...dailyCap(workspace),
    ...(problem && { problem }),
  };
}

export async function noReader(workspace: Workspace): Promise<AcervoError> {
  const { problem, next, fix } = chatState((await workspace.settings()).chat);
  const advice =
    "An agent's own command can be the model, if you choose that as you connect its client.";
  return new AcervoError(
    "configuration",
    problem ?? "No chat model is set up to read chats.",
    next ?? fix ?? { step: "set-up-chat", advice: `${advice} Or set up an endpoint.` },
  );
}

const input = z.strictObject({
  /** Whether chats are sent, as they end, to the `provider` that the reply names. */
  auto: z.boolean().optional(),
  /** Null returns to the workspace's chat model. */
  client: z.enum(headlessClients).nullable().optional(),
  dailyTokens: z.int().min(0).optional(),
});

export type DistillSettingsInput = z.input<typeof input>;

export async function changeDistilling(workspace: Workspace, given: DistillSettingsInput) {
  const { auto, client, dailyTokens } = given;
  if (auto === undefined && client === undefined && dailyTokens === undefined) return;
  const choices = readState(workspace, "choices");
  if (client !== undefined) choices.client = client ?? undefined;
  if (dailyTokens !== undefined) choices.dailyTokens = dailyTokens;
  if (auto !== undefined) {
    choices.consent = auto ? (await readerOf(workspace, choices))?.recipient : undefined;
    if (auto && !choices.consent) throw await noReader(workspace);
  }
  writeState(workspace, "choices", choices);
  writeState(workspace, "outcome", {});
  if (auto === false) dropEndings(workspace, endings(workspace));
}

export const distillSettings = operation({
  input,
  access: { onlyPeople: "writeStores", to: "choose who reads chats" },
  async run({ workspace }, given): Promise<DistillSettings> {
    await changeDistilling(workspace, given);
    return describeDistilling(workspace);
  },
});
