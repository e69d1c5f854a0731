import { Hono } from "hono";
import { except } from "hono/combine";
import { namesAnothersFile, OWNER } from "../../calls/sdk/callers.js";
import { AcervoError, toAcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { bundleRoutes } from "./bundle-routes.js";
import { callRoutes } from "./call-routes.js";
import { type Env, type Owner, requestCounter, requireCaller } from "./caller.js";
import { failureResponse } from "./failure.js";
import { fileRoutes } from "./file-routes.js";
import { checkHostAndOrigin, securityHeaders, sizeLimit } from "./guards.js";
import type { LiveEvents } from "./live-events.js";
import { sessionRoutes } from "./session-routes.js";
import { outlastUnreadBody } from "./unread-body.js";
import { webFile } from "./web-files.js";

const SIGN_IN_BYTES = 2000;

interface AppOptions {
  owner: Owner;
  allowedHosts: string[];
  events: LiveEvents;
  webFolder: string;
  warn(message: string): void;
}

/** Requests pass through these in order, so all that follows the caller's check needs a token. */
export function createApp({ owner, allowedHosts, events, webFolder, warn }: AppOptions) {
  const app = new Hono<Env>();
  app.use(outlastUnreadBody, securityHeaders, checkHostAndOrigin(allowedHosts));
  app.get("/health", (c) => c.json({ ok: true }));
  app.get("/openapi.json", async (c) => c.json(await (await import("./openapi.js")).openApi()));
  app.use("/api/session", sizeLimit(SIGN_IN_BYTES));
  const count = requestCounter(owner);
  app.route("/", sessionRoutes(owner, count));
  // A shared link's own token is all that its reader has.
  app.get("/api/shared/:token", async (c) =>
    c.json(await owner.acervo.chats.shared(c.req.param("token"))),
  );

  for (const path of ["/api/*", "/mcp"]) {
    app.use(path, requireCaller(owner, count, events));
    // Uploads are counted as they stream to disk.
    app.use(path, except("/api/upload/*", sizeLimit(limits.requestBytes)));
  }
  app.all("/mcp", async (c) => (await import("./mcp-route.js")).answerMcp(c, warn));
  app.get("/api/events", (c) => events.respond(c));
  app.route("/", fileRoutes());
  app.route("/", bundleRoutes());
  app.route("/", callRoutes());
  for (const path of ["/api/*", "/.well-known/*"]) app.all(path, (c) => c.notFound());
  app.get("*", (c) => webFile(c, webFolder));

  app.notFound((c) => {
    const message = `There is nothing at ${c.req.method} ${c.req.path.slice(0, 200)}.`;
    return failureResponse(
      new AcervoError("not_found", message, "/openapi.json lists the routes."),
    );
  });
  app.onError((thrown) => {
    const error = toAcervoError(thrown);
    if (error.code === "unexpected") {
      const isPersonal = namesAnothersFile(error.message, OWNER.person.handle);
      warn(`A request failed: ${isPersonal ? "a personal file is at fault." : error.message}`);
    }
    return failureResponse(error);
  });
  return app;
}
