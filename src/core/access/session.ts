import { AcervoError } from "../../errors.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Actor, type ActorChange, agentAuthor, type Member } from "./actor.js";
import { ScopedStore } from "./scoped-store.js";

type Cache = { read: unknown; actor: Actor; folder: unknown; value: Promise<unknown> }[];

type Fields = Pick<Session, "actor"> &
  Partial<Pick<Session, "brain" | "folder" | "timeZone" | "purpose" | "client">>;

/** Who is calling, where from, and the items as they may see them. Every operation takes one. */
export class Session {
  readonly workspace: Workspace;
  readonly actor: Actor;
  /** The brain that the caller named. */
  readonly brain: string | undefined;
  /** The folder that the caller works in, which decides the project. */
  readonly folder: string | undefined;
  /** The IANA zone whose days the caller means. Without one, it is this machine's. */
  readonly timeZone: string | undefined;
  /**
   * A `hook` keeps someone waiting, so it checks fewer files and gives up on a remote sooner.
   * A `transfer` is an upload or a download, whose path the server chose.
   */
  readonly purpose: "hook" | "transfer" | undefined;
  /** The program that the agent runs in, if a hook has said. */
  readonly client: string | undefined;
  /** Shared by the sessions of one call. It has a cache only while that call runs. */
  readonly #call: { cache?: Cache };

  constructor(workspace: Workspace, fields: Fields, call = {}) {
    this.workspace = workspace;
    this.actor = fields.actor;
    this.brain = fields.brain;
    this.folder = fields.folder;
    this.timeZone = fields.timeZone;
    this.purpose = fields.purpose;
    this.client = fields.client;
    this.#call = call;
  }

  with(changes: Partial<Fields>): Session {
    return new Session(this.workspace, { ...this, ...changes }, this.#call);
  }

  waitingAtMost(lockWaitMs: number): Session {
    return new Session(this.workspace.waitingAtMost(lockWaitMs), this, this.#call);
  }

  as({ limits, ...changes }: ActorChange): Session {
    const { actor } = this;
    return this.with({ actor: { ...actor, ...changes, limits: { ...actor.limits, ...limits } } });
  }

  get agent(): string | undefined {
    return this.actor.agent;
  }

  /** What marks the brains and chats of the person behind the call. */
  get handle(): string {
    return this.actor.person.handle;
  }

  get isOwner(): boolean {
    return this.actor.person.role === "owner";
  }

  /** Whether the person behind the call is the owner or an admin. */
  get manages(): boolean {
    return this.actor.person.role !== "member";
  }

  /**
   * Whether the caller may use what stays on this device: agents' stores, the chat history and its
   * files. Only the owner may, and not with an agent's token or one that is limited to some brains.
   */
  get mayUseDevice(): boolean {
    const { signedIn, agent, limits } = this.actor;
    return this.isOwner && !limits.brains && !(signedIn && agent !== undefined);
  }

  requirePerson(action: string): void {
    if (this.agent === undefined) return;
    const message = `Only a person can ${action}, and this call acts as the agent "${this.agent}".`;
    const hint = { step: "review", advice: "Agents propose, and a person decides." } as const;
    throw new AcervoError("not_permitted", message, hint);
  }

  /** The person behind the call, by name. */
  async member(): Promise<Member> {
    const { person } = this.actor;
    const name = person.role === "owner" ? (await this.workspace.settings()).person : person.name;
    return { name, role: person.role };
  }

  /** The caller, as written in `author` and in decisions. */
  async author(): Promise<string> {
    if (this.agent !== undefined) return agentAuthor(this.agent, this.actor.person);
    // No person has looked at what an application saves for its user.
    if (this.actor.endUser) return agentAuthor("application", this.actor.person);
    return `person:${(await this.member()).name}`;
  }

  get store(): ScopedStore {
    return this.storeIn(this.workspace);
  }

  /** Where agents' own stores and this machine's chat history are. */
  get device(): ScopedStore {
    return this.storeIn(this.workspace.device);
  }

  storeIn(part: Workspace): ScopedStore {
    return new ScopedStore(this, part);
  }

  /** Runs one call, which starts with an empty cache. A call within another shares that one's. */
  async asCall<T>(work: (session: Session) => Promise<T>): Promise<T> {
    this.clearCache();
    if (this.#call.cache) return work(this);
    const call: { cache?: Cache } = { cache: [] };
    return work(new Session(this.workspace, this, call)).finally(() => delete call.cache);
  }

  /** Reads once in a call what depends on the actor and folder alone, since a query is a round trip. */
  cached<T>(read: (session: Session) => Promise<T>): Promise<T> {
    const { actor, folder } = this;
    const { cache } = this.#call;
    const hit = cache?.find(
      (one) => one.read === read && one.actor === actor && one.folder === folder,
    );
    if (hit) return hit.value as Promise<T>;
    const value = read(this);
    cache?.push({ read, actor, folder, value });
    return value;
  }

  clearCache(): void {
    this.#call.cache &&= [];
  }
}
