/** A row of the table of calls, taken apart. */
export interface Route {
  method: string;
  path: string;
  /** The names of the path's parameters. */
  params: string[];
  /** The names of the arguments that follow them, which travel with the options. */
  fields: string[];
  hasBody: boolean;
}

export function parseRoute(row: string): Route {
  const [method = "", path = "", ...fields] = row.split(" ");
  const params = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
  return { method, path, params, fields, hasBody: method !== "GET" && method !== "DELETE" };
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The function at a dotted name, such as "memories.add". */
export function callAt(root: unknown, name: string): ((...args: unknown[]) => unknown) | undefined {
  const found = name.split(".").reduce((at, key) => (isObject(at) ? at[key] : undefined), root);
  return typeof found === "function" ? (...args) => found(...args) : undefined;
}

export const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  isObject(value) && Symbol.asyncIterator in value;
