import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createClient } from "../src/calls/http/client.js";
import { wayFor } from "../web/i18n/next-step.js";
import { connect } from "./support/mcp.js";
import { startServer } from "./support/server.js";
import { tempFolder } from "./support/workspace.js";

const root = new URL("../src/", import.meta.url);
const COMMAND_OR_FLAG = /(`|: )acervo [a-z$]|(\w |`)--[a-z]/;

/** Text that is only for a terminal or a file, or that tells of what only a terminal can do. */
const forTerminals = {
  "admin/doctor/disk-checks.ts": 1, // A git command.
  "agents/clients/client-setup.ts": 1,
  "agents/clients/launcher.ts": 1,
  "agents/clients/places.ts": 2,
  "content/graph/graph-status.ts": 1,
  "core/workspace/approvals.ts": 2,
  "core/workspace/git.ts": 1,
  "doors/mcp/instructions.ts": 1,
  "doors/mcp/server.ts": 1,
  "storage/manifest.ts": 1,
};

test("outside the command line, only a next step names a command or a flag", () => {
  const counts = readdirSync(root, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".ts") && !/^(doors\/cli\/|next-step\.ts)/.test(path))
    .map((path) => {
      const lines = readFileSync(new URL(path, root), "utf8")
        .replace(/subject: ("[^"]*"|`[^`]*`)/g, "")
        .split("\n")
        .filter((line) => !/^\s*(\/?\*|\/\/)/.test(line) && !line.includes("slugify("));
      return [path, lines.filter((line) => COMMAND_OR_FLAG.test(line)).length];
    });
  expect(Object.fromEntries(counts.filter(([, count]) => count > 0))).toEqual(forTerminals);
});

test("a step crosses HTTP as data beside its hint, and the OpenAPI file describes it", async () => {
  const { api, request } = await startServer();
  const error = await api.brains.show("nowhere").catch((thrown) => thrown);
  expect(error).toMatchObject({
    hint: "`acervo brains list` shows them all, and `acervo brains create` makes one.",
    next: { step: "find-or-create", subject: "brains" },
  });
  expect(wayFor(error.next).place.href).toBe("/brains");
  expect(await (await request("/openapi.json")).text()).toContain('"find-or-create"');
});

test("a step from a later release falls back on the server's hint", async () => {
  const error = { code: "conflict", message: "No.", hint: "Wait.", next: { step: "toString" } };
  const fetch = async () => Response.json({ error }, { status: 409 });
  const thrown = await createClient({ url: "", fetch })
    .status()
    .catch((fault) => fault);
  expect([thrown.hint, thrown.next]).toEqual(["Wait.", undefined]);
});

test("MCP words a step as a tool, or hands it to the user", async () => {
  const { fail } = await connect(tempFolder());
  expect(await fail("forget", { ref: "memory:00000000", reason: "Old" })).toMatch(
    /Hint: Find it with the `search` tool\.$/,
  );
  expect(await fail("remember", { text: "Use tabs", brain: "nowhere" })).toMatch(
    /Hint: Brains in reach: default\. For the user: Link a brain with `acervo brains link NAME`\.$/,
  );
});

test("the app sends people to a setting's field, and names no option of a command", () => {
  const set = (subject) => wayFor({ step: "set", subject });
  expect(set("chat.model").place.href).toBe("/settings?tab=models");
  expect(set("chunking.size").place.href).toBe("/indexes?tab=health");
  expect(wayFor({ step: "option", subject: "--keep" })).toBeUndefined();
});
