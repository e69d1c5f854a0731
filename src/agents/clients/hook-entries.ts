import { isDeepStrictEqual } from "node:util";
import type { ClientFile } from "./client-file.js";
import type { Argv, HookStyle } from "./clients.js";
import { isObject, type KeyPath, valueAt } from "./config-format.js";
import type { FilePlan } from "./file-plan.js";
import { argvOf, namesAcervo, shellLine, shellWords } from "./launch.js";

interface OwnHook {
  event: string;
  path: KeyPath;
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function isOwn(handler: unknown): boolean {
  const argv = argvOf(handler);
  return namesAcervo(argv.length === 1 ? argv.flatMap(shellWords) : argv, "hook");
}

export function ownHooks(file: ClientFile, { flat }: HookStyle): OwnHook[] {
  const settings = file.read();
  const events = valueAt(settings, ["hooks"]);
  const below = (path: KeyPath) => listOf(valueAt(settings, path)).map((_, at) => [...path, at]);
  return Object.keys(isObject(events) ? events : {}).flatMap((event) =>
    below(["hooks", event])
      .flatMap((path) => (flat ? [path] : below([...path, "hooks"])))
      .filter((path) => isOwn(valueAt(settings, path)))
      .map((path) => ({ event, path })),
  );
}

/** A hook that is there keeps its place, its matcher and its timeout. */
export function addHooks(plan: FilePlan, file: ClientFile, style: HookStyle, argv: Argv): void {
  const [program, ...args] = argv;
  const command = style.args ? { command: program, args } : { command: shellLine(argv) };
  const present = ownHooks(file, style);
  for (const [key, value] of Object.entries(style.header ?? {})) {
    if (valueAt(file.read(), [key]) === undefined) plan.put(file, [key], value);
  }
  for (const { path } of present) {
    plan.put(file, path, command);
    if (!style.args) plan.remove(file, [...path, "args"]);
  }
  for (const [event, timeout] of Object.entries(style.events)) {
    if (present.some((hook) => hook.event === event)) continue;
    const groups = listOf(valueAt(file.read(), ["hooks", event]));
    const handler = { type: "command", ...command, timeout };
    plan.put(file, ["hooks", event, groups.length], style.flat ? handler : { hooks: [handler] });
  }
}

export function removeHooks(plan: FilePlan, file: ClientFile, style: HookStyle): void {
  const own = ownHooks(file, style);
  for (const { path } of own.toReversed()) {
    const isAlone = !style.flat && listOf(valueAt(file.read(), path.slice(0, -1))).length === 1;
    plan.remove(file, isAlone ? path.slice(0, -2) : path);
  }
  const isBare = own.length > 0 && isDeepStrictEqual({ ...Object(file.read()) }, style.header);
  for (const key of isBare ? Object.keys(style.header ?? {}) : []) plan.remove(file, [key]);
}
