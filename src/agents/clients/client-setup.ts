import { isUtf8 } from "node:buffer";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { realPath } from "../../core/workspace/paths.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { type Binding, bindingsFile, connectionFolder, readBindings } from "./bindings.js";
import type { ClientFile } from "./client-file.js";
import { type Client, type ClientName, clients } from "./clients.js";
import { valueAt } from "./config-format.js";
import { FilePlan } from "./file-plan.js";
import { addHooks, removeHooks } from "./hook-entries.js";
import { argvOf, namesAcervo, optionIn, refuseVariables, SERVER_NAME } from "./launch.js";
import { commandOf, launcherIn, launcherText } from "./launcher.js";
import { isOwnSkill, skillPath, skillText } from "./places.js";
import { clearProject } from "./project-files.js";

export interface FileChange {
  part: "server" | "hooks" | "skill" | "connection";
  path: string;
  change: "created" | "updated" | "removed" | "unchanged";
}

function changeOf({ changed, original, text }: ClientFile): FileChange["change"] {
  if (!changed) return "unchanged";
  if (text === undefined) return "removed";
  return original ? "updated" : "created";
}

/** The binding that a server's command spells out in its options. */
export function bindingIn(
  command: string[],
  client: ClientName,
  { dir, engine }: Workspace,
): Binding {
  const named = optionIn(command, "--dir") ?? dir;
  const database = realPath(named) === realPath(dir) ? engine.database : undefined;
  return {
    dir: named,
    database,
    agent: optionIn(command, "--as") ?? client,
    brain: optionIn(command, "--brain"),
  };
}

const PLUGIN_MARK = "// `acervo connect` writes this file.";

function pluginText(folder: string): string {
  const code = readFileSync(new URL("../plugins/opencode.js", import.meta.url), "utf8");
  return `${PLUGIN_MARK}\nconst COMMAND = ${JSON.stringify(commandOf(folder, "hook"))};\n\n${code}`;
}

/** One client's files for the user, edited in memory until they are saved. */
export class ClientSetup {
  readonly name: ClientName;
  readonly client: Client;
  readonly folder: string;
  readonly server: ClientFile;
  readonly entry: unknown;
  readonly #plan: FilePlan;
  readonly #files: Record<"hooks" | "plugin" | "skill" | "launcher", ClientFile | undefined>;
  readonly #list: ClientFile;
  readonly #cleared: [FileChange["part"], ClientFile | undefined][] = [];

  constructor(name: ClientName, project?: string) {
    this.name = name;
    this.client = clients[name];
    this.folder = connectionFolder(name);
    this.#plan = new FilePlan(project);
    const { server, hooks, plugin, skills } = this.client.files();
    const open = (path: string | undefined) => (path ? this.#plan.open(path) : undefined);
    this.server = this.#plan.open(server);
    this.#list = this.#plan.open(bindingsFile(this.folder));
    this.#files = {
      hooks: open(hooks),
      plugin: open(plugin),
      skill: open(skills && skillPath(skills)),
      launcher: open(launcherIn(this.folder)),
    };
    this.entry = valueAt(this.server.read(), this.#key);
  }

  get #key(): string[] {
    return [this.client.servers, SERVER_NAME];
  }

  get command(): string[] {
    return argvOf(this.entry);
  }

  get isForeign(): boolean {
    return this.entry !== undefined && !namesAcervo(this.command, "mcp");
  }

  /** Whether the entry names its workspace itself, and not through the bindings. */
  get isDirect(): boolean {
    const { command } = this;
    const isBound = command[0] === launcherIn(this.folder) || command.includes("--connection");
    return namesAcervo(command, "mcp") && !isBound;
  }

  get launcher(): string | undefined {
    return this.#files.launcher?.text;
  }

  bindings(workspace: Workspace): Binding[] {
    const listed = readBindings(this.folder);
    if (!this.isDirect) return listed;
    return [
      ...listed.filter(({ project }) => project),
      bindingIn(this.command, this.name, workspace),
    ];
  }

  clear(project: string): void {
    const { server, hooks, skill } = clearProject(this.#plan, this.name, project);
    this.#cleared.push(["server", server], ["hooks", hooks], ["skill", skill]);
  }

  /** Sets the client up for these bindings, or with none takes Acervo out of it. */
  write(bindings: Binding[], variables: string[] = []): void {
    const { client, folder, server } = this;
    const { hooks, plugin, skill, launcher } = this.#files;
    const isOn = bindings.length > 0;
    if (isOn) refuseVariables(commandOf(folder));
    this.#list.text = isOn ? `${JSON.stringify(bindings, null, 2)}\n` : undefined;
    if (launcher) launcher.text = isOn ? launcherText(folder) : undefined;
    const named = [valueAt(this.entry, ["env_vars"]) ?? []].flat().map(String);
    const entry = client.entry(commandOf(folder, "mcp"), [...named, ...variables]);
    if (isOn && !this.isForeign) this.#plan.put(server, this.#key, entry);
    if (hooks && client.hooks) {
      if (isOn) addHooks(this.#plan, hooks, client.hooks, commandOf(folder, "hook"));
      else removeHooks(this.#plan, hooks, client.hooks);
    }
    if (!isOn && !this.isForeign) this.#plan.remove(server, this.#key);
    if (plugin && this.#ownsPlugin) plugin.text = isOn ? pluginText(folder) : undefined;
    if (skill && isOwnSkill(skill.text)) {
      skill.text = skillText(skill.text, client.label, isOn ? commandOf(folder) : undefined);
    }
  }

  get #ownsPlugin(): boolean {
    return this.#files.plugin?.text?.startsWith(PLUGIN_MARK) ?? true;
  }

  requireOwn(): void {
    if (!this.isForeign) return;
    throw new AcervoError(
      "conflict",
      `${this.server.path} has a server called "${SERVER_NAME}" that is not Acervo's.`,
      "Rename or remove that entry. Nothing was changed.",
    );
  }

  get changes(): FileChange[] {
    const { hooks, plugin, skill, launcher } = this.#files;
    const parts: [FileChange["part"], ClientFile | undefined][] = [
      ["server", this.server],
      ["hooks", hooks ?? plugin],
      ["skill", skill],
      ["connection", this.#list],
      ["connection", launcher],
      ...this.#cleared.filter(([, file]) => file?.changed),
    ];
    return parts.flatMap(([part, file]) =>
      file ? [{ part, path: file.path, change: changeOf(file) }] : [],
    );
  }

  /** What a person should know about the files. */
  get notes(): string[] {
    const { hooks, plugin, skill } = this.#files;
    const own = [!isOwnSkill(skill?.text) && skill, !this.#ownsPlugin && plugin];
    const misencoded = [...new Set([this.server, hooks])].filter(
      (file) => file?.original && (!isUtf8(file.original) || file.original.includes(0)),
    );
    return [
      ...own.flatMap((file) => (file ? `${file.path} is your own, and was left as it is.` : [])),
      ...misencoded.map(
        (file) => `${file?.path} is not saved as UTF-8, and the client may be unable to read it.`,
      ),
    ];
  }

  check(): void {
    this.#plan.check();
  }

  save(): void {
    const { launcher } = this.#files;
    if (this.#list.text === undefined)
      rmSync(join(this.folder, "fired"), { recursive: true, force: true });
    this.#plan.save();
    if (launcher?.text) chmodSync(launcher.target, 0o700);
  }
}
