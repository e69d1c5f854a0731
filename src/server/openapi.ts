import manifest from "../../package.json" with { type: "json" };
import { type CallName, calls } from "../api/calls.js";
import { parseRoute } from "../api/route.js";
import { callSchema } from "./call-schema.js";
import { type ReplyName, replyOf, replySchemas, schemaAddress } from "./reply-schemas.js";

const text = { type: "string" };
const bytes = { type: "string", format: "binary" };
const json = (schema: object) => ({ "application/json": { schema } });
const reply = (name: ReplyName) => json({ $ref: schemaAddress(name) });
const events = { "text/event-stream": { schema: text } };

const failures = {
  400: "The input is invalid",
  401: "The token is missing or wrong",
  403: "The caller, Host or Origin is not permitted",
  404: "There is no such thing",
  409: "It conflicts with what is stored",
  413: "The request is too large",
  429: "The token is over its rate limit. Retry-After says how many seconds to wait",
  default: "The server or its settings are at fault",
};

function responses(content: object) {
  const failed = Object.keys(failures).map((key) => [
    key,
    { $ref: `#/components/responses/${key}` },
  ]);
  return { 200: { description: "Done", content }, ...Object.fromEntries(failed) };
}

const inPath = (name: string) => ({ name, in: "path", required: true, schema: text });
const inQuery = (name: string, schema: unknown = text, required = false) => ({
  name,
  in: "query",
  required,
  schema,
});

async function operationOf(name: CallName): Promise<[string, object]> {
  const route = parseRoute(calls[name]);
  const { properties, required, oneOf, streams, inBrain } = await callSchema(name);
  const query = { ...(inBrain && { brain: text }), ...(!route.hasBody && properties) };
  const body = oneOf ? { oneOf } : { type: "object", properties, required };
  const takesBody = route.hasBody && (oneOf !== undefined || Object.keys(properties).length > 0);
  const operation = {
    operationId: name,
    summary: `The SDK's ${name}`,
    ...(name === "chats.shared" && { security: [] }),
    tags: [route.path.split("/")[2]],
    parameters: [
      ...route.params.map(inPath),
      ...Object.entries(query).map(([key, schema]) => inQuery(key, schema, required.includes(key))),
    ],
    ...(takesBody && { requestBody: { required: required.length > 0, content: json(body) } }),
    responses: responses(streams ? events : reply(replyOf(name))),
  };
  return [calls[name], operation];
}

function upload(operationId: string, summary: string, parameters: object[]) {
  const schema = { type: "object", properties: { files: { type: "array", items: bytes } } };
  const requestBody = { required: true, content: { "multipart/form-data": { schema } } };
  return { operationId, summary, parameters, requestBody, responses: responses(reply("Result")) };
}

/** The routes that are not rows of the table of calls. */
const ownRoutes = {
  "POST /api/session": {
    operationId: "signIn",
    summary: "Trade a token or an invitation for a browser's cookie",
    security: [],
    requestBody: {
      content: json({
        type: "object",
        properties: {
          token: text,
          invite: text,
          replace: { type: "boolean", description: "Use the invitation although signed in" },
          preview: { type: "boolean", description: "Only name the `invitee`, if signed in" },
        },
      }),
    },
    responses: responses(reply("Result")),
  },
  "DELETE /api/session": {
    operationId: "signOut",
    summary: "Remove that cookie",
    security: [],
    responses: responses(reply("Result")),
  },
  "GET /api/events": {
    operationId: "events",
    summary: "Follow changes, progress and notices",
    responses: responses(events),
  },
  "GET /api/export": {
    operationId: "download",
    summary: "Download one brain, or all, as a zip",
    parameters: [
      inQuery("brain"),
      inQuery("secrets", { type: "string", enum: ["keep", "redact"] }),
      inQuery("keepSecrets", { type: "array", items: text }),
      inQuery("redactSecrets", { type: "array", items: text }),
    ],
    responses: responses({ "application/zip": { schema: bytes } }),
  },
  "GET /api/bundle": {
    operationId: "downloadBundle",
    summary: "Get a whole brain, as `brains pull` does",
    parameters: [inQuery("brain", text, true)],
    responses: responses({ "application/octet-stream": { schema: bytes } }),
  },
  "POST /api/upload/bundle": upload("uploadBundle", "Store a whole brain, as `brains push` does", [
    inQuery("brain", text, true),
    inQuery("personal", { type: "boolean" }),
    inQuery("replaces", { type: "array", items: text }),
  ]),
  "GET /api/attachments/{ref}": {
    operationId: "attachment",
    summary: "Get a file that a note or article links to",
    parameters: [inPath("ref"), inQuery("link", text, true)],
    responses: responses({ "*/*": { schema: bytes } }),
  },
  "POST /api/upload": upload("upload", "Import files as notes or articles", [
    inQuery("brain"),
    inQuery("into"),
    inQuery("dryRun", { type: "boolean" }),
    inQuery("onSimilar", { enum: ["ask", "keep-both", "replace"] }),
    inQuery("replace", { type: "array", items: text }),
    inQuery("versionOf"),
    inQuery("keepOriginals", { anyOf: [{ type: "boolean" }, { type: "array", items: text }] }),
  ]),
  "POST /api/upload/history": upload("uploadHistory", "Import transcripts", [inQuery("app")]),
  "POST /api/upload/agent": upload("uploadAgent", "Import an agent's export", [inQuery("agent")]),
};

export async function openApi() {
  const called = await Promise.all((Object.keys(calls) as CallName[]).map(operationOf));
  const paths: Record<string, object> = {};
  for (const [row, operation] of [...called, ...Object.entries(ownRoutes)]) {
    const { method, path } = parseRoute(row);
    paths[path] = { ...paths[path], [method.toLowerCase()]: operation };
  }
  const failed = Object.entries(failures).map(([status, description]) => [
    status,
    { description, content: reply("Error") },
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Acervo", version: manifest.version, description: manifest.description },
    servers: [{ url: "/" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: replySchemas(),
      responses: Object.fromEntries(failed),
    },
  };
}
