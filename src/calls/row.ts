import type { ItemType } from "../core/items/item.js";

/** Where a call runs on a device that has remotes. One with no place stays on the device. */
export type Place =
  /** Where the caller's brain is, if the caller names one. The next four start the same way. */
  | "brain"
  /** Otherwise where the project writes. */
  | "write"
  /** Otherwise wherever its `ref` is found. */
  | "ref"
  /** Otherwise everywhere, as one list. */
  | "list"
  /** Otherwise each decision where its item is. */
  | "decision"
  /** Where the brain in its `name` is. */
  | "named"
  /** Where the brain in its `brain` is, or else as a write. */
  | "trust"
  // Each of these has a way of its own.
  | "import"
  | "link"
  | "unlink"
  | "search"
  | "status"
  | "brains";

export interface Traits {
  place?: Place;
  /** What it does with this machine's disk, and so must do in place of a plain request. */
  disk?: "upload" | "download" | "attachment" | "only";
  /** Input that the call always has, so that one operation can serve several. */
  fixed?: object;
  /** The types of item that it can return, if its operation is declared to return any. */
  gives?: readonly ItemType[];
  /** Input that a request over HTTP cannot choose. */
  overHttp?: object;
  /** It can take long whatever its input, or does in a `large` workspace. A server makes it apart. */
  heavy?: true | "ifLarge";
  /** Its reply is a stream of events. */
  streams?: true;
  /** Its `name` is the brain to work in, and no input of the operation. */
  nameIsBrain?: true;
  /** One object may stand for all its arguments. */
  takesObject?: true;
  /** Its route needs no token. */
  open?: true;
}

/** One call. Its input, result and rights are those of the operation that it names. */
export interface Row<Signature = string, Module = unknown, Name = string, Own = Traits> {
  signature: Signature;
  load(): Promise<Module>;
  operation: Name;
  traits: Own;
}

export interface Group {
  [key: string]: Row | Group;
}

/**
 * A signature is a route, or `SDK` for a call that has none, and then the names of any further
 * arguments. The SDK's arguments are the path's parameters, those names, and an object for the rest.
 * The feature is loaded when the call is first made, so a command pays only for what it uses.
 */
export function call<
  Signature extends string,
  Module,
  Name extends keyof Module & string,
  const Own extends Traits = Record<never, never>,
>(signature: Signature, load: () => Promise<Module>, operation: Name, traits?: Own) {
  return { signature, load, operation, traits: traits ?? {} } as Row<Signature, Module, Name, Own>;
}

const isRow = (entry: Row | Group): entry is Row => typeof entry.signature === "string";

export interface Route {
  method: string;
  path: string;
  /** The names of the path's parameters. */
  params: string[];
  /** The names of the arguments that follow them, which travel with the options. */
  fields: string[];
  hasBody: boolean;
}

export function parseRoute(signature: string): Route {
  const [method = "", ...words] = signature.split(" ");
  const [path = "", ...fields] = method === "SDK" ? ["", ...words] : words;
  const params = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
  return { method, path, params, fields, hasBody: method !== "GET" && method !== "DELETE" };
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  isObject(value) && Symbol.asyncIterator in value;

/** A call's arguments as one input. What is no object is left for the operation to refuse. */
export function inputOf({ signature, traits }: Row, args: unknown[]): unknown {
  const { params, fields } = parseRoute(signature);
  const names = [...params, ...fields];
  const [first = {}] = args;
  if (names.length === 0) return first;
  const options = args[names.length];
  const named = Object.fromEntries(names.map((name, at) => [name, args[at]]));
  const leading =
    traits.takesObject && isObject(first) && names.every((name) => name in first) ? first : named;
  return { ...(isObject(options) && options), ...leading };
}

/** The same groups, with what `make` gives in place of each row. */
export function mapRows(
  group: Group,
  make: (row: Row, name: string) => unknown,
  prefix = "",
): object {
  const entries = Object.entries(group).map(([key, entry]) => [
    key,
    isRow(entry) ? make(entry, prefix + key) : mapRows(entry, make, `${prefix}${key}.`),
  ]);
  return Object.fromEntries(entries);
}
