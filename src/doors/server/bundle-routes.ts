import { readFile, stat } from "node:fs/promises";
import { Hono } from "hono";
import { admitUpload, exchangeOf } from "../../calls/sdk/callers.js";
import { limits } from "../../limits.js";
import type { Env } from "./caller.js";
import { tooLarge } from "./failure.js";
import { withUpload } from "./receive-files.js";
import { typedQuery } from "./request-input.js";

/** A bundle's list of files comes on top of the files themselves. */
const BUNDLE_BYTES = limits.movedBrainBytes + limits.requestBytes;

/** A whole brain on its way to or from a device. */
export function bundleRoutes() {
  return new Hono<Env>()
    .get("/api/bundle", async (c) => {
      const bundle = await exchangeOf(c.var.acervo).pack(c.req.query("brain") ?? "");
      return new Response(bundle, { headers: { "content-type": "application/octet-stream" } });
    })
    .post("/api/upload/bundle", async (c) => {
      const { brain = "", ...options } = typedQuery(c, {
        personal: { type: "boolean" },
        replaces: { type: "array" },
      });
      await admitUpload(c.var.acervo, { of: "brain" });
      const stored = await withUpload(c.req.raw, async (path) => {
        const stats = await stat(path);
        if (stats.size > BUNDLE_BYTES) throw tooLarge(`${limits.movedBrainBytes / 1e6} MB`);
        const bundle = stats.isFile() ? await readFile(path) : Buffer.of();
        return exchangeOf(c.var.acervo).unpack(String(brain), bundle, options);
      });
      return c.json(stored);
    });
}
