import { readFile } from "node:fs/promises";
import manifest from "../../../package.json" with { type: "json" };
import { builtFile } from "../../built-file.js";
import { type RoutedCall, routedCalls } from "../../calls/catalogue/index.js";
import { isContentCall } from "../../calls/catalogue/local.js";
import { isForUsers } from "../../calls/catalogue/users.js";
import { isObject, parseRoute } from "../../calls/row.js";
import { requestSchema } from "./call-schema.js";

/** The build makes these from the types of the catalogue's operations. */
interface Replies {
  /** For a call that streams, the schema of one event. */
  calls: Record<string, object>;
  schemas: Record<string, object>;
}

const text = { type: "string" };
const bytes = { type: "string", format: "binary" };
const json = (schema: object) => ({ "application/json": { schema } });
const named = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const events = (schema: object) => ({ "text/event-stream": { schema } });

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

const asJson = { ...text, contentMediaType: "application/json", description: "An object, as JSON" };
const userHeader = {
  name: "Acervo-User",
  in: "header",
  description: "The percent-encoded id of an application's user, for a token that is for all users",
  schema: text,
};

async function operationOf(route: RoutedCall, replies: Replies): Promise<[string, object]> {
  const { name, row } = route;
  const { properties, required, oneOf } = await requestSchema(route);
  const query = { ...(isContentCall(name) && { brain: text }), ...(!route.hasBody && properties) };
  const body = oneOf ? { oneOf } : { type: "object", properties, required };
  const takesBody = route.hasBody && (oneOf !== undefined || Object.keys(properties).length > 0);
  const operation = {
    operationId: name,
    summary: `The SDK's ${name}`,
    ...(row.traits.open && { security: [] }),
    tags: [route.path.split("/")[2]],
    parameters: [
      ...route.params.map(inPath),
      ...Object.entries(query).map(([key, schema]) =>
        inQuery(
          key,
          isObject(schema) && schema.type === "object" ? asJson : schema,
          required.includes(key),
        ),
      ),
      ...(isForUsers(name) ? [userHeader] : []),
    ],
    ...(takesBody && { requestBody: { required: required.length > 0, content: json(body) } }),
    responses: responses((row.traits.streams ? events : json)(replies.calls[name] ?? {})),
  };
  return [row.signature, operation];
}

function upload(operationId: string, summary: string, reply: object, parameters: object[]) {
  const schema = { type: "object", properties: { files: { type: "array", items: bytes } } };
  const requestBody = { required: true, content: { "multipart/form-data": { schema } } };
  return { operationId, summary, parameters, requestBody, responses: responses(json(reply)) };
}

/** The routes that are not rows of the catalogue. */
const ownRoutes = ({ calls }: Replies) => ({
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
    responses: responses(json({ type: "object" })),
  },
  "DELETE /api/session": {
    operationId: "signOut",
    summary: "Remove that cookie",
    security: [],
    responses: responses(json({ type: "object" })),
  },
  "GET /api/events": {
    operationId: "events",
    summary: "Follow changes, progress and notices",
    responses: responses(events(named("ServerEvent"))),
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
  "POST /api/upload/bundle": upload(
    "uploadBundle",
    "Store a whole brain, as `brains push` does",
    calls["exchange.unpack"] ?? {},
    [
      inQuery("brain", text, true),
      inQuery("personal", { type: "boolean" }),
      inQuery("replaces", { type: "array", items: text }),
    ],
  ),
  "GET /api/attachments/{ref}": {
    operationId: "attachment",
    summary: "Get a file that a note or article links to",
    parameters: [inPath("ref"), inQuery("link", text, true)],
    responses: responses({ "*/*": { schema: bytes } }),
  },
  "POST /api/upload": upload("upload", "Import files as notes or articles", calls.import ?? {}, [
    inQuery("brain"),
    inQuery("into"),
    inQuery("dryRun", { type: "boolean" }),
    inQuery("onSimilar", { enum: ["ask", "keep-both", "replace"] }),
    inQuery("replace", { type: "array", items: text }),
    inQuery("versionOf"),
    inQuery("origin"),
    inQuery("encoding"),
    inQuery("keepOriginals", { anyOf: [{ type: "boolean" }, { type: "array", items: text }] }),
  ]),
  "POST /api/upload/history": upload(
    "uploadHistory",
    "Import transcripts",
    calls["history.import"] ?? {},
    [inQuery("app")],
  ),
  "POST /api/upload/agent": upload(
    "uploadAgent",
    "Import an agent's export",
    calls["agents.import"] ?? {},
    [inQuery("agent")],
  ),
});

export async function openApi() {
  const replies: Replies = JSON.parse(await readFile(builtFile("replies.json"), "utf8"));
  const called = await Promise.all(routedCalls().map((call) => operationOf(call, replies)));
  const paths: Record<string, object> = {};
  for (const [row, operation] of [...called, ...Object.entries(ownRoutes(replies))]) {
    const { method, path } = parseRoute(row);
    paths[path] = { ...paths[path], [method.toLowerCase()]: operation };
  }
  const failed = Object.entries(failures).map(([status, description]) => [
    status,
    { description, content: json(named("Failure")) },
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Acervo", version: manifest.version, description: manifest.description },
    servers: [{ url: "/" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: replies.schemas,
      responses: Object.fromEntries(failed),
    },
  };
}
