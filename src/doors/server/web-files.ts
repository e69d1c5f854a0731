import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import type { Context } from "hono";
import { getMimeType } from "hono/utils/mime";
import { AcervoError, systemCode } from "../../errors.js";
import type { Env } from "./caller.js";

/** No part starts with a dot, so that no path leaves the folder. */
const PLAIN_PATH = /^(\/[\w-][\w.-]{0,200}){1,5}$/;
const ASSETS = [".js", ".css", ".map"];

async function contentOf(file: string) {
  try {
    return await readFile(file);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(systemCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** A file of the web app, or else its page, which finds the screen for the address. */
export async function webFile(c: Context<Env>, folder: string): Promise<Response> {
  const { path } = c.req;
  const isFile = PLAIN_PATH.test(path) && extname(path) !== ".html";
  const content = isFile ? await contentOf(join(folder, path)) : undefined;
  if (content) {
    const type = getMimeType(path) ?? "application/octet-stream";
    return new Response(content, {
      headers: { "content-type": type, "cache-control": "no-cache" },
    });
  }
  const wantsPage = c.req.header("accept")?.includes("text/html");
  if (ASSETS.includes(extname(path)) && !wantsPage) return c.notFound();
  const page = await contentOf(join(folder, "index.html"));
  if (page) return c.html(page.toString().replaceAll("%NONCE%", c.var.nonce));
  throw new AcervoError("configuration", "The web app has not been built.", "Run `npm run build`.");
}
