import { once } from "node:events";
import { createServer, request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { onTestFinished } from "vitest";
import { startServer } from "../../support/server.js";
import { openWorkspace } from "../../support/workspace.js";

/** A server on loopback that lasts as long as the test. With a key and certificate, it speaks https. */
export async function listen(handler, tls?) {
  const server = tls ? createSecureServer(tls, handler) : createServer(handler);
  // On a slow machine, closing an idle connection could cut off a request on its way.
  server.keepAliveTimeout = 0;
  server.listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`;
}

/** Passes requests on. `before` and `after` may do something first, and cut one off by giving false. */
export async function relay(target, tls?) {
  const hooks = { before: async () => true, after: async () => true, sent: "" };
  const url = await listen(async (incoming, outgoing) => {
    if ((await hooks.before(incoming, outgoing)) === false) return outgoing.destroy();
    const { method, headers } = incoming;
    const onward = request(target + incoming.url, { method, headers }, async (reply) => {
      if ((await hooks.after(incoming)) === false) return outgoing.destroy();
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.on("data", (chunk) => {
      hooks.sent += chunk;
    });
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }, tls);
  return Object.assign(hooks, { url });
}

/** A real server, and a device that the member ana has joined to it through a relay. */
export async function team(options = {}) {
  const server = await startServer();
  const wire = await relay(server.url);
  const warnings = [];
  const device = await openWorkspace({ ...options, onWarning: (text) => warnings.push(text) });
  const { invite } = await server.api.members.invite("ana");
  await device.remote.add("team", `${wire.url}/#invite=${invite}`);
  return { server, wire, device, warnings };
}
