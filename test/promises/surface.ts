import { readFileSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { commandLine } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { startServer } from "../support/server.js";
import { openWorkspace } from "../support/workspace.js";
import { definedCommands } from "./commands.js";
import { fieldLines } from "./sdk-types.js";

// Each promise is one line. A demand on the caller is a line that ends in REQUIRED.
const REQUIRED = " (required)";

const source = (path) => readFileSync(new URL(`../../src/${path}`, import.meta.url), "utf8");
const input = (line, required) => (required ? [line, line + REQUIRED] : [line]);

/** The fields and listed values that a JSON schema takes, at any depth. */
function inputsOf(name, schema) {
  const variants = [schema.items ?? [], schema.anyOf ?? [], schema.oneOf ?? []].flat();
  return [
    ...(schema.enum ?? []).map((value) => `${name} = ${value}`),
    ...variants.flatMap((variant) => inputsOf(name, variant)),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, field]) => [
      ...input(`${name} ${key}`, schema.required?.includes(key)),
      ...inputsOf(`${name} ${key}`, field),
    ]),
  ];
}

function exportedNames(text) {
  const listed = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)];
  const declared = text.match(/(?<=^export (?:interface|type) )\w+/gm) ?? [];
  return [...listed.flatMap(([, names]) => names.match(/\w+(?=\s*(?:,|$))/g)), ...declared];
}

async function packageLines() {
  const lines = Object.keys(manifest.bin).map((name) => `bin ${name}`);
  for (const [entry, target] of Object.entries(manifest.exports)) {
    lines.push(entry);
    if (!target.types) continue;
    const values = Object.keys(
      await import(new URL(`../../${target.default}`, import.meta.url).href),
    );
    const types = exportedNames(source(target.types.replace(/^.*types\/|d\.(?=ts$)/g, "")));
    lines.push(...[...values, ...types].map((name) => `${entry} ${name}`));
  }
  return lines;
}

const callsOf = (name, api) =>
  Object.entries(api).flatMap(([key, value]) =>
    typeof value === "object" ? callsOf(`${name}.${key}`, value) : [`${name}.${key}`],
  );

function commandLines(parent, command) {
  const name = `${parent} ${command.name()}`;
  return [
    name,
    ...command.aliases().map((alias) => `${parent} ${alias}`),
    // An argument is promised by its place, since no caller writes its name.
    ...command.registeredArguments.flatMap(({ required, variadic }, place) => [
      ...input(`${name} <${place + 1}>`, required),
      ...(variadic ? [`${name} <${place + 1}>...`] : []),
    ]),
    ...command.options.flatMap(({ short, long, mandatory, required }) => [
      ...input(`${name} ${long}${required ? " VALUE" : ""}`, mandatory),
      ...(short ? [`${name} ${short}`] : []),
    ]),
    ...command.commands.flatMap((child) => commandLines(name, child)),
  ];
}

async function cliLines() {
  const help = await commandLine().text(["--help"]);
  const lines = help.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm).map((flag) => `acervo ${flag}`);
  const commands = await definedCommands();
  return [...lines, ...commands.flatMap((command) => commandLines("acervo", command))];
}

async function mcpLines(dir) {
  const { tools } = await (await connect(dir)).client.listTools();
  return tools.flatMap(({ name, inputSchema }) => [name, ...inputsOf(name, inputSchema)]);
}

function routeLines(route, { parameters = [], requestBody }) {
  const query = parameters.filter((parameter) => parameter.in === "query");
  return [
    route,
    ...query.flatMap(({ name, required }) => input(`${route} ?${name}`, required)),
    ...Object.values(requestBody?.content ?? {}).flatMap(({ schema }) => inputsOf(route, schema)),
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

export async function currentSurface() {
  const acervo = await openWorkspace();
  const [cli, mcp, http] = await Promise.all([cliLines(), mcpLines(acervo.dir), httpLines()]);
  const parts = {
    package: await packageLines(),
    sdk: [...callsOf("acervo", acervo), ...callsOf("brain", acervo.brain("default"))],
    field: fieldLines(),
    cli,
    mcp,
    http,
    setting: (await acervo.config.list()).items.map(({ key }) => key),
    error: /type ErrorCode =([^;]+)/.exec(source("errors.ts"))[1].match(/\w+/g),
  };
  const lines = Object.entries(parts).flatMap(([part, all]) => all.map((one) => `${part}: ${one}`));
  return [...new Set(lines)].sort();
}

/** What would break a caller who relies on `promised`. */
export function breaches(promised, current) {
  const [before, now] = [new Set(promised), new Set(current)];
  const removed = promised.filter((line) => !line.endsWith(REQUIRED) && !now.has(line));
  const demanded = current.filter((line) => {
    if (!line.endsWith(REQUIRED) || before.has(line)) return false;
    // What is itself new may demand anything.
    return before.has(line.slice(0, -REQUIRED.length).replace(/ \S+( VALUE)?$/, ""));
  });
  return [...removed.map((line) => `removed ${line}`), ...demanded.map((line) => `now ${line}`)];
}
