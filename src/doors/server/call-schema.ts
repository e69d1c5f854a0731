import * as z from "zod";
import type { RoutedCall } from "../../calls/catalogue/index.js";
import { operationOf } from "../../calls/invoke.js";

/** What a request's query or body may hold, as JSON Schema. */
interface RequestSchema {
  properties: Record<string, unknown>;
  required: string[];
  /** The alternatives of an input that is a union. */
  oneOf?: unknown;
}

async function schemaOf({ row, params }: RoutedCall): Promise<RequestSchema> {
  const { input } = await operationOf(row);
  const json = z.toJSONSchema(input, {
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema }) {
      // A description may start with the name of the command line's value.
      if (jsonSchema.description)
        jsonSchema.description = jsonSchema.description.replace(/^<\S+> /, "");
    },
  });
  const hidden = [...params, ...Object.keys({ ...row.traits.fixed, ...row.traits.overHttp })];
  const isOffered = (key: string) => !hidden.includes(key);
  const offered = Object.entries(json.properties ?? {}).filter(([key]) => isOffered(key));
  return {
    properties: Object.fromEntries(offered),
    required: (json.required ?? []).filter(isOffered),
    oneOf: json.oneOf ?? json.anyOf,
  };
}

const known = new Map<string, Promise<RequestSchema>>();

export function requestSchema(call: RoutedCall): Promise<RequestSchema> {
  const schema = known.get(call.name) ?? schemaOf(call);
  known.set(call.name, schema);
  return schema;
}
