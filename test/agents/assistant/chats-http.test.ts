import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../../src/calls/http/client.js";
import { chatServer } from "../../support/chat-server.js";
import { startServer } from "../../support/server.js";

test("over HTTP a reply outlives its request, all see a change, and a link needs no sign-in", async () => {
  const slow = { text: "word ".repeat(400), eventDelayMs: 200 };
  const model = await chatServer([slow, { error: { status: 401 } }]);
  const { api, url, cli } = await startServer();
  await api.config.set("chat.model", "scripted");
  await api.config.set("chat.url", `${model.url}/v1`);
  await api.brains.create("acme");
  const { id } = await api.chats.create();

  const listening = new AbortController();
  onTestFinished(() => listening.abort());
  let seen = "unread";
  const read = () => api.chats.show(id).then(({ brain }) => (seen = brain), String);
  void api.events(read, listening.signal);
  await expect.poll(() => seen).toBeUndefined();
  await cli.text(["chat", "--resume", id, "--brain", "acme"]);
  await expect.poll(() => seen).toBe("acme");

  for await (const event of api.chats.send(id, { text: "Go" })) if (event.type === "text") break;
  const last = async () => (await api.chats.show(id)).messages.at(-1);
  await expect
    .poll(last, { timeout: 5000 })
    .toMatchObject({ status: "replying", text: expect.stringMatching(/word/) });
  expect((await api.chats.stop(id)).messages.at(-1).status).toBe("stopped");
  const failing = async () => {
    for await (const event of api.chats.send(id, { text: "More" }))
      expect(event.type).toBe("started");
  };
  await expect(failing()).rejects.toMatchObject({ name: "AcervoError" });
  expect((await last()).status).toBe("failed");

  const { share } = await api.chats.share(id);
  const visitor = createClient({ url }).chats;
  expect((await visitor.shared(share)).messages.at(-1).text).toBe("More");
  await expect(visitor.show(id)).rejects.toMatchObject({ status: 401 });
  await expect(visitor.forkShared(share)).rejects.toMatchObject({ status: 401 });
  await api.chats.unshare(id);
  await expect(visitor.shared(share)).rejects.toMatchObject({ status: 404 });
});
