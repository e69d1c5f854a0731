import * as z from "zod";
import { type CallName, calls } from "../api/calls.js";
import { callAt, isStream, parseRoute } from "../api/route.js";
import { describeCall } from "../sdk/describe.js";

/** Options that a request cannot choose. */
export const forcedOptions: Partial<Record<CallName, Record<string, unknown>>> = {
  "kb.crawl": { publicOnly: true },
  "members.invite": { recover: undefined },
  "agents.export": { path: undefined, force: undefined },
};

/** Calls that do something else before their operation, and a call with the same input. */
const sameInputAs: Partial<Record<CallName, CallName>> = { doctor: "status" };

/** What a request's query or body may hold, as JSON Schema. */
interface CallSchema {
  properties: Record<string, unknown>;
  required: string[];
  /** The alternatives of an input that is a union. */
  oneOf?: unknown;
  streams: boolean;
  /** Whether `?brain=` applies. */
  inBrain: boolean;
}

async function schemaOf(name: CallName): Promise<CallSchema> {
  const { params, fields } = parseRoute(calls[name]);
  const traits = { streams: false, inBrain: false };
  const { schema, filled } = await describeCall(async (probe) => {
    traits.inBrain = callAt(probe.brain("any"), name) !== undefined;
    const result = callAt(probe, sameInputAs[name] ?? name)?.(...params, ...fields, {});
    traits.streams = isStream(result);
    return isStream(result) ? result[Symbol.asyncIterator]().next() : result;
  });
  const json = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  const hidden = [...filled, ...Object.keys(forcedOptions[name] ?? {})];
  const isOffered = (key: string) => fields.includes(key) || !hidden.includes(key);
  const offered = Object.entries(json.properties ?? {}).filter(([key]) => isOffered(key));
  return {
    properties: Object.fromEntries(offered),
    required: (json.required ?? []).filter(isOffered),
    oneOf: json.oneOf ?? json.anyOf,
    ...traits,
  };
}

const known = new Map<CallName, Promise<CallSchema>>();

export function callSchema(name: CallName): Promise<CallSchema> {
  const schema = known.get(name) ?? schemaOf(name);
  known.set(name, schema);
  return schema;
}
