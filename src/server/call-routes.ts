import { type Context, Hono } from "hono";
import { type CallName, calls } from "../api/calls.js";
import { callAt, isStream, parseRoute, type Route } from "../api/route.js";
import { AcervoError } from "../errors.js";
import { withExchange } from "../sdk/exchange.js";
import { loggedCall } from "../sdk/logged-call.js";
import { callSchema, forcedOptions } from "./call-schema.js";
import type { Env } from "./caller.js";
import { streamResult } from "./event-stream.js";
import { jsonBody, typedQuery } from "./request-input.js";

async function inputOf(c: Context, name: CallName, route: Route) {
  if (route.hasBody) return jsonBody(c);
  const isBare = Object.keys(c.req.query()).every((key) => key === "brain");
  const { brain: _, ...query } = typedQuery(c, isBare ? {} : (await callSchema(name)).properties);
  return query;
}

async function answer(c: Context<Env>, name: CallName, route: Route): Promise<Response> {
  const { acervo } = c.var;
  const input = await inputOf(c, name, route);
  const brain = c.req.query("brain");
  const inBrain = brain === undefined ? undefined : callAt(acervo.brain(brain), name);
  const call = inBrain ?? callAt(withExchange(acervo), name);
  if (!call) throw new AcervoError("not_found", `There is no call ${name}.`, "See /openapi.json.");
  const given = Object.entries(input).filter(([key]) => !route.fields.includes(key));
  const options = {
    // A call of the whole workspace may have an option of that name, and refuses it otherwise.
    ...(brain !== undefined && !inBrain && { brain }),
    ...Object.fromEntries(given),
    ...forcedOptions[name],
  };
  const leading = [
    ...route.params.map((param) => c.req.param(param)),
    ...route.fields.map((field) => input[field]),
  ];
  const result = await loggedCall(acervo, name, () => call(...leading, options));
  return isStream(result) ? streamResult(c, result) : Response.json(result ?? null);
}

/** A route for each row of the table of calls. */
export function callRoutes() {
  const app = new Hono<Env>();
  const routes = Object.entries(calls).map(([name, row]) => ({ name, ...parseRoute(row) }));
  // The first match answers, so a fixed word must come before a parameter in its place.
  for (const route of routes.sort((a, b) => a.params.length - b.params.length)) {
    const pattern = route.path.replace(/\{(\w+)\}/g, ":$1");
    app.on(route.method, pattern, (c) => answer(c, route.name as CallName, route));
  }
  return app;
}
