import { createReadStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import { sessionOf } from "../../calls/sdk/acervo.js";
import { admitUpload, transferring } from "../../calls/sdk/callers.js";
import { today } from "../../text/dates/time-zone.js";
import { digest } from "../../text/digest.js";
import type { Env } from "./caller.js";
import { withUpload } from "./receive-files.js";
import { typedQuery } from "./request-input.js";

/** Any other attachment is only ever a download. */
const pictureTypes: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".svg": "image/svg+xml",
};

function disposition(kind: "inline" | "attachment", name: string): string {
  const escaped = (char: string) => `%${char.charCodeAt(0).toString(16)}`;
  return `${kind}; filename*=UTF-8''${encodeURIComponent(name).replace(/['()*]/g, escaped)}`;
}

function brainOf(c: Context<Env>) {
  const brain = c.req.query("brain");
  const acervo = transferring(c.var.acervo);
  return brain === undefined ? acervo : acervo.brain(brain);
}

function choicesIn(c: Context<Env>) {
  const list = { type: "array" };
  const query = Object.entries(typedQuery(c, { keepSecrets: list, redactSecrets: list }));
  return Object.fromEntries(query.filter(([key]) => /secrets$/i.test(key)));
}

async function download(c: Context<Env>): Promise<Response> {
  const folder = await mkdtemp(join(tmpdir(), "acervo-export-"));
  const remove = () => rm(folder, { recursive: true, force: true });
  try {
    const { path, bytes } = await brainOf(c).export(join(folder, "export.zip"), choicesIn(c));
    const name = ["acervo", c.req.query("brain"), today(sessionOf(c.var.acervo).timeZone)];
    const headers = {
      "content-type": "application/zip",
      "content-length": String(bytes),
      "content-disposition": disposition("attachment", `${name.filter(Boolean).join("-")}.zip`),
    };
    const file = createReadStream(path).once("close", remove);
    if (c.req.method === "HEAD" || c.req.raw.signal.aborted) file.destroy();
    return new Response(Readable.toWeb(file) as ReadableStream, { headers });
  } catch (error) {
    await remove();
    throw error;
  }
}

async function attachment(c: Context<Env>): Promise<Response> {
  const link = c.req.query("link") ?? "";
  const { name, bytes } = await brainOf(c).attachment(c.req.param("ref") ?? "", link);
  const picture = pictureTypes[extname(name).toLowerCase()];
  // SVG runs no script in an <img>, and opened by itself it is a download.
  const shown = picture !== undefined && !picture.includes("svg");
  const headers = {
    "content-type": picture ?? "application/octet-stream",
    "content-disposition": disposition(shown ? "inline" : "attachment", name),
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
  };
  return new Response(bytes, { headers });
}

const uploadFields = {
  dryRun: { type: "boolean" },
  replace: { type: "array" },
  keepOriginals: { type: "boolean" },
};

/** What travels as bytes and not as JSON. */
export function fileRoutes() {
  return new Hono<Env>()
    .get("/api/export", download)
    .get("/api/attachments/:ref", attachment)
    .post("/api/upload", async (c) => {
      const { brain: _, ...options } = typedQuery(c, uploadFields);
      const brain = options.dryRun ? undefined : c.req.query("brain");
      await admitUpload(c.var.acervo, { of: "files", brain });
      const report = await withUpload(c.req.raw, (path, loose) => {
        const place = [options.into, !loose && basename(path)].filter(Boolean);
        // Two people's machines may have the same path.
        const source =
          options.origin && digest(`${sessionOf(c.var.acervo).handle} ${options.origin}`);
        const origin = [`upload:${source ?? ""}`, ...place].join("/");
        return brainOf(c).import(path, { ...(loose && { into: "" }), ...options, origin });
      });
      return c.json(report);
    })
    .post("/api/upload/history", async (c) => {
      await admitUpload(c.var.acervo, { of: "store" });
      const { history } = c.var.acervo;
      return c.json(await withUpload(c.req.raw, (path) => history.import(path, typedQuery(c, {}))));
    })
    .post("/api/upload/agent", async (c) => {
      await admitUpload(c.var.acervo, { of: "store" });
      const { agents } = c.var.acervo;
      return c.json(await withUpload(c.req.raw, (path) => agents.import(path, typedQuery(c, {}))));
    });
}
