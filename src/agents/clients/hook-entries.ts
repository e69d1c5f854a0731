import type { ClientFile } from "./client-file.js";
import type { Argv, HookStyle } from "./clients.js";
import { isObject, type KeyPath, valueAt } from "./config-format.js";
import type { FilePlan } from "./file-plan.js";
import { argvOf, namesAcervo, shellLine, shellWords } from "./launch.js";

interface OwnHook {
  event: string;
  path: KeyPath;
  handler: unknown;
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function isOwn(handler: unknown): boolean {
  const argv = argvOf(handler);
  return namesAcervo(argv.length === 1 ? argv.flatMap(shellWords) : argv, "hook");
}

export function ownHooks(file: ClientFile): OwnHook[] {
  const events = valueAt(file.read(), ["hooks"]);
  return Object.entries(isObject(events) ? events : {}).flatMap(([event, groups]) =>
    listOf(groups).flatMap((group, groupAt) =>
      listOf(valueAt(group, ["hooks"])).flatMap((handler, at) =>
        isOwn(handler) ? [{ event, path: ["hooks", event, groupAt, "hooks", at], handler }] : [],
      ),
    ),
  );
}

export function hookCommand({ shell }: HookStyle, argv: Argv) {
  const [command, ...args] = argv;
  return shell ? { command: shellLine(argv) } : { command, args };
}

/** A hook that is there keeps its place, its matcher and its timeout. */
export function addHooks(plan: FilePlan, file: ClientFile, style: HookStyle, argv: Argv): void {
  const command = hookCommand(style, argv);
  const present = ownHooks(file);
  for (const { path } of present) plan.put(file, path, command);
  for (const [event, timeout] of Object.entries(style.events)) {
    if (present.some((hook) => hook.event === event)) continue;
    const groups = listOf(valueAt(file.read(), ["hooks", event]));
    const handler = { type: "command", ...command, timeout };
    plan.put(file, ["hooks", event, groups.length], { hooks: [handler] });
  }
}

export function removeHooks(plan: FilePlan, file: ClientFile): void {
  for (const { path } of ownHooks(file).reverse()) {
    const isAlone = listOf(valueAt(file.read(), path.slice(0, -1))).length === 1;
    plan.remove(file, isAlone ? path.slice(0, -2) : path);
  }
}
