import { type Context, Hono } from "hono";
import { type RoutedCall, routedCalls } from "../../calls/catalogue/index.js";
import { isContentCall } from "../../calls/catalogue/local.js";
import { invoke } from "../../calls/invoke.js";
import { isStream } from "../../calls/row.js";
import { sessionOf } from "../../calls/sdk/acervo.js";
import { loggedCall } from "../../calls/sdk/logged-call.js";
import { requestSchema } from "./call-schema.js";
import type { Env } from "./caller.js";
import { streamResult } from "./event-stream.js";
import { jsonBody, typedQuery } from "./request-input.js";

async function answer(c: Context<Env>, call: RoutedCall): Promise<Response> {
  const { acervo } = c.var;
  const { name, row, params, fields } = call;
  const { properties } = await requestSchema(call);
  const { brain: _, ...query } = typedQuery(c, properties);
  const brain = c.req.query("brain");
  const isInBrain = brain !== undefined && isContentCall(name);
  // A call of the whole workspace may have an option of that name. One with others refuses it.
  const hasOptions = Object.keys(properties).some((key) => !fields.includes(key));
  const input = {
    ...(brain !== undefined && !isInBrain && hasOptions && { brain }),
    ...(call.hasBody ? await jsonBody(c) : query),
    ...row.traits.overHttp,
    ...Object.fromEntries(params.map((param) => [param, c.req.param(param)])),
  };
  const session = sessionOf(acervo).with(isInBrain ? { brain } : {});
  const result = await loggedCall(acervo, name, () => invoke(session, name, row, input));
  return isStream(result) ? streamResult(c, result) : Response.json(result ?? null);
}

/** A route for each row of the catalogue that has one. */
export function callRoutes() {
  const app = new Hono<Env>();
  // The first match answers, so a fixed word must come before a parameter in its place.
  for (const call of routedCalls().sort((a, b) => a.params.length - b.params.length)) {
    app.on(call.method, call.path.replace(/\{(\w+)\}/g, ":$1"), (c) => answer(c, call));
  }
  return app;
}
