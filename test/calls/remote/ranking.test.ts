import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openWorkspace } from "../../support/workspace.js";
import { team } from "./team.js";

beforeEach(() => void vi.stubEnv("ACERVO_REMOTE_TIMEOUT_MS", "30000"));
afterEach(() => void vi.unstubAllEnvs());

const CHATS = [
  ["2026-03-02", "Ines", "My favourite food is grilled octopus."],
  ["2026-03-09", "Tomas", "My favourite food is lentil stew."],
  ["2026-05-09", "Tomas", "We went hiking along the coast."],
  ["2026-06-11", "Tomas", "We went hiking in the mountains."],
  ["2026-01-05", "Ines", "The billing database is MongoDB."],
  ["2026-06-05", "Ines", "After the migration, the billing database is PostgreSQL."],
];

test("hits of a server and of this device are in the order that one store gives", async () => {
  const { server, device } = await team();
  const whole = await openWorkspace();
  for (const [place, [id, speaker, text]] of CHATS.entries()) {
    const conversation = { id, messages: [{ speaker, text, at: `${id}T10:00:00Z` }] };
    await whole.conversations.add(conversation);
    await (place % 2 ? server.api : device).conversations.add(conversation);
  }
  for (const query of [
    "What is Ines's favourite food?",
    "What is Tomas's favourite food?",
    "hiking in May",
    "hiking in June",
    "billing database",
  ]) {
    const top = async (acervo) =>
      (await acervo.search({ query, now: "2026-06-20", limit: 2 })).hits.map(({ text }) => text);
    expect.soft(await top(device), query).toEqual(await top(whole));
  }
});
