// The surface has a line for each name that a program can use, after the names that hold it:
// "cli: acervo search: --limit VALUE". An input that the caller must give ends in " (required)".
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { commandLine } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { startServer } from "../support/server.js";
import { openWorkspace } from "../support/workspace.js";
import { definedCommands } from "./commands.js";
import { input, isRequired, nameOf, ownerOf } from "./lines.js";
import { typeLines } from "./sdk-types.js";

/** The fields that a JSON schema takes, at any depth. */
function inputsOf(owner, schema) {
  const variants = [
    schema.items ?? [],
    schema.anyOf ?? [],
    schema.oneOf ?? [],
    schema.allOf ?? [],
  ].flat();
  return [
    ...variants.flatMap((variant) => inputsOf(owner, variant)),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, field]) => [
      input(owner, key, schema.required?.includes(key)),
      ...inputsOf(`${owner}: ${key}`, field),
    ]),
  ];
}

async function packageLines() {
  const lines = Object.keys(manifest.bin).map((name) => `bin: ${name}`);
  for (const [entry, target] of Object.entries(manifest.exports)) {
    if (!target.default) continue;
    const owner = `package: ${entry.replace(".", manifest.name)}`;
    const exported = await import(new URL(`../../${target.default}`, import.meta.url).href);
    lines.push(owner, ...Object.keys(exported).map((name) => `${owner}: ${name}`));
  }
  return lines;
}

const callsOf = (api, prefix = "") =>
  Object.entries(api).flatMap(([key, value]) =>
    typeof value === "object" ? callsOf(value, `${prefix}${key}.`) : [prefix + key],
  );

export const sdkLines = (acervo) => [
  ...["open", "migrate", ...callsOf(acervo)].map((call) => `sdk: ${call}`),
  ...typeLines(),
];

function commandLines(parent, command) {
  const owner = `${parent} ${command.name()}`;
  return [
    owner,
    ...command.aliases().map((alias) => `${parent} ${alias}`),
    // An argument is promised by its place, since no caller writes its name.
    ...command.registeredArguments.flatMap(({ required, variadic }, place) => [
      input(owner, `<${place + 1}>`, required),
      ...(variadic ? [`${owner}: <${place + 1}>...`] : []),
    ]),
    ...command.options.flatMap(({ short, long, mandatory, required }) => [
      input(owner, required ? `${long} VALUE` : long, mandatory),
      ...(short ? [`${owner}: ${short}`] : []),
    ]),
    ...command.commands.flatMap((child) => commandLines(owner, child)),
  ];
}

async function cliLines() {
  const help = await commandLine().text(["--help"]);
  const flags = help.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
  return [
    ...flags.map((flag) => `cli: acervo: ${flag}`),
    ...(await definedCommands()).flatMap((command) => commandLines("cli: acervo", command)),
  ];
}

export async function mcpLines(dir) {
  const { tools } = await (await connect(dir)).client.listTools();
  return tools.flatMap(({ name, inputSchema }) => [
    `mcp: ${name}`,
    ...inputsOf(`mcp: ${name}`, inputSchema),
  ]);
}

function routeLines(route, { operationId, parameters = [], requestBody }) {
  const owner = `http: ${route}`;
  const query = parameters.filter((parameter) => parameter.in === "query");
  return [
    `route: ${operationId}: ${route}`,
    owner,
    ...query.map(({ name, required }) => input(owner, `?${name}`, required)),
    ...Object.values(requestBody?.content ?? {}).flatMap(({ schema }) => inputsOf(owner, schema)),
  ];
}

async function httpLines() {
  const { paths } = await (await (await startServer()).request("/openapi.json")).json();
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, operation]) =>
      routeLines(`${method.toUpperCase()} ${path}`, operation),
    ),
  );
}

/** Environment variables, and each error code with its exit code and HTTP status. */
function sourceLines() {
  const src = fileURLToPath(new URL("../../src", import.meta.url));
  const source = readdirSync(src, { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => readFileSync(join(src, path), "utf8"))
    .join("\n");
  const reads = source.match(/\benv\.\w+|"[A-Z]+_[A-Z_]+"|\{[\w, ]+\} = process\.env/g).join(" ");
  const codes = /type ErrorCode =([^;]+)/.exec(source)[1].match(/\w+/g);
  const numbered = source.match(new RegExp(`\\b(?:${codes.join("|")}): \\d+`, "g"));
  return [
    ...reads.match(/\b[A-Z][A-Z_]+\b/g).map((name) => `env: ${name}`),
    ...numbered.map((pair) => `error: ${pair}`),
  ];
}

export async function currentSurface() {
  const acervo = await openWorkspace();
  const doors = await Promise.all([packageLines(), cliLines(), mcpLines(acervo.dir), httpLines()]);
  const settings = (await acervo.config.list()).items.map(({ key }) => `setting: ${key}`);
  return [...new Set([...doors.flat(), ...sdkLines(acervo), ...settings, ...sourceLines()])];
}

/** What would break a program that relies on `frozen`. */
export function breaches(frozen, current) {
  const [before, now] = [new Set(frozen.map(nameOf)), new Set(current.map(nameOf))];
  const removed = [...before].filter((name) => !now.has(name));
  // What is itself new may require anything.
  const required = current.filter(
    (line) => isRequired(line) && before.has(ownerOf(line)) && !frozen.includes(line),
  );
  return [...removed.map((name) => `removed ${name}`), ...required.map((line) => `now ${line}`)];
}
