import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { join as invite } from "../../admin/team/people.js";
import { team } from "../../calls/remote/team.js";
import { commandLine } from "../../support/cli.js";
import { filesHolding, openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";
import { chatgptChat, claudeAiChat } from "../history/transcripts.js";

const zip = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [
        name,
        typeof content === "string" ? strToU8(content) : (content as Uint8Array),
      ]),
    ),
  );
const chatgpt = JSON.stringify([chatgptChat("c1", "Who?"), chatgptChat("c2", "Where?")]);
const claude = JSON.stringify([claudeAiChat("c1"), claudeAiChat("c2")]);
const files = { "conversations.json": chatgpt, "chat.html": "<p>Who?</p>", "file-1.md": "Mine" };
const portal = { "report.html": "<p>Hi</p>", "Activity/Conversations_a-0001.zip": zip(files) };

test.each([
  ["ChatGPT", "export.zip", zip(files)],
  ["ChatGPT", "portal.zip", zip(portal)],
  ["ChatGPT", "conversations (1).json", chatgpt],
  ["Claude.ai", "data.zip", zip({ "d/conversations.json": claude, "d/users.json": "[]" })],
  ["Claude.ai", "conversations.json", claude],
])("%s's %s is imported as history, and a dry run stores nothing", async (app, name, content) => {
  const acervo = await openWorkspace();
  const file = writeFile(tempFolder(), name, content);
  const preview = await acervo.import(file, { dryRun: true });
  expect(preview).toMatchObject({ imported: 2, unit: "chat", format: `${app} export` });
  expect((await acervo.history.list()).total).toBe(0);
  expect(await acervo.import(file)).toEqual(preview);
  expect((await acervo.history.list()).total).toBe(2);
  expect((await acervo.notes.list()).total).toBe(0);
});

test("a dry run foresees what a later export changes", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  const chats = ["same", "longer", "forgotten"].map(claudeAiChat);
  const exported = () => writeFile(folder, "conversations.json", JSON.stringify(chats));
  await acervo.import(exported());
  await acervo.forget("conversation:claude-ai-forgotten");
  const [said] = chats[1].chat_messages;
  chats[1].chat_messages.push({ ...said, uuid: "m2", text: `Walrus ghp_${"a1B2c3".repeat(6)}` });
  chats.push(claudeAiChat("new"));
  const preview = await acervo.import(exported(), { dryRun: true });
  expect(preview).toMatchObject({
    imported: 2,
    updated: 1,
    unchanged: 1,
    redacted: 1,
    skipped: [{}],
  });
  expect(filesHolding(acervo.dir, "Walrus")).toEqual([]);
  expect(await acervo.import(exported())).toEqual(preview);
});

test("an unpacked export is history, and notes that lie beside its chats stay notes", async () => {
  const cli = commandLine();
  const [unpacked, notes] = [tempFolder(), tempFolder()];
  for (const [name, content] of Object.entries(files)) writeFile(unpacked, name, content);
  expect(await cli.text(["import", unpacked])).toMatch(
    /^Imported 2 chats into the chat history .*\nRead as: ChatGPT export.\nNext: acervo history/,
  );
  const mixed = { "conversations.json": claude, "plan.md": "Ship it" };
  for (const [name, content] of Object.entries(mixed)) writeFile(notes, name, content);
  for (const path of [notes, writeFile(tempFolder(), "notes.zip", zip(mixed))]) {
    expect(await cli.json(["import", path])).toMatchObject({ format: "files" });
  }
});

test("chats never go to a remote brain, and a member's upload of them is refused", async () => {
  const { server, device } = await team();
  await server.api.brains.create("acme");
  const file = writeFile(tempFolder(), "conversations.json", claude);
  expect(await device.brain("acme").import(file)).toMatchObject({ imported: 2, unit: "chat" });
  expect((await device.history.list()).total).toBe(2);

  const upload = [new File([zip(files)], "export.zip")];
  await expect((await invite(server, "Zoe")).upload(upload)).rejects.toMatchObject({
    code: "not_permitted",
    message: expect.stringMatching(/ChatGPT export.*only the workspace's owner/),
  });
  expect((await server.api.history.list()).total).toBe(0);
  expect(await server.api.upload(upload)).toMatchObject({ imported: 2, unit: "chat" });
});
