// Makes a JSON Schema for the reply of every call, from the type that its operation returns.
import { join } from "node:path";
import { API, SymbolFlags, TypeFlags } from "typescript/sync";

const addressOf = (name) => ({ $ref: `#/components/schemas/${name}` });

const primitives = [
  [TypeFlags.String | TypeFlags.TemplateLiteral, { type: "string" }],
  [TypeFlags.Number, { type: "number" }],
  [TypeFlags.Boolean, { type: "boolean" }],
  [TypeFlags.Null, { type: "null" }],
  [TypeFlags.Unknown | TypeFlags.Any, {}],
];

/** `names` has the types that get a schema of their own, by their ids. */
function converter(checker, names) {
  const schemas = {};

  function union(variants) {
    const given = variants.filter((one) => !(one.flags & TypeFlags.Undefined)).map(schemaOf);
    const values = given.flatMap((one) => one.enum ?? []);
    const isBoolean = values.length === 2 && values.every((one) => typeof one === "boolean");
    const listed = isBoolean ? { type: "boolean" } : { enum: values };
    const all = [...(values.length > 0 ? [listed] : []), ...given.filter((one) => !one.enum)];
    return all.length === 1 ? all[0] : { anyOf: all };
  }

  function object(type) {
    const fields = type.getProperties().flatMap((field) => {
      const own = checker.getTypeOfSymbol(field);
      if (own.flags & (TypeFlags.Undefined | TypeFlags.Never)) return [];
      const mayLack =
        own.isUnionType() && own.getTypes().some((one) => one.flags & TypeFlags.Undefined);
      return { name: field.name, own, optional: mayLack || field.flags & SymbolFlags.Optional };
    });
    const [index] = checker.getIndexInfosOfType(type);
    return {
      type: "object",
      properties: Object.fromEntries(fields.map(({ name, own }) => [name, schemaOf(own)])),
      required: fields.filter(({ optional }) => !optional).map(({ name }) => name),
      ...(index && { additionalProperties: schemaOf(index.valueType) }),
    };
  }

  function shapeOf(type) {
    const primitive = primitives.find(([flags]) => type.flags & flags);
    if (primitive) return primitive[1];
    if (type.flags & TypeFlags.BooleanLiteral)
      return { enum: [checker.typeToString(type) === "true"] };
    if (type.flags & TypeFlags.Literal) return { enum: [type.value] };
    if (type.isUnionType()) return union(type.getTypes());
    if (type.isIntersectionType() && type.getTypes().some(({ id }) => names.has(id)))
      return { allOf: type.getTypes().map(schemaOf) };
    if (type.getSymbol()?.name === "Uint8Array") return { type: "string", format: "binary" };
    if (!type.isTypeReference() || !checker.isArrayLikeType(type)) return object(type);
    return { type: "array", items: union([...new Set(checker.getTypeArguments(type))]) };
  }

  function schemaOf(type) {
    const name = names.get(type.id);
    if (!name) return shapeOf(type);
    if (!(name in schemas)) {
      // The empty entry stops a type that holds itself.
      schemas[name] = {};
      schemas[name] = shapeOf(type);
    }
    return addressOf(name);
  }

  return { schemas, schemaOf };
}

function replySchemas(checker, root) {
  const typesIn = (file) =>
    checker.getExportsOfModule(checker.getSymbolOfSourceFile(join(root, file))).map((symbol) => {
      const own = symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      return [symbol.name, checker.getDeclaredTypeOfSymbol(own)];
    });
  const { Calls, ...others } = Object.fromEntries(typesIn("src/doors/server/replies.ts"));
  const named = [...typesIn("src/index.ts"), ...Object.entries(others)].filter(
    ([, type]) => type.isObjectType() || type.isUnionType() || type.isIntersectionType(),
  );
  const names = new Map(named.map(([name, type]) => [type.id, name]));
  const { schemas, schemaOf } = converter(checker, names);
  for (const type of Object.values(others)) schemaOf(type);

  const repliesIn = (group, prefix) =>
    group.getProperties().flatMap((symbol) => {
      const type = checker.getTypeOfSymbol(symbol);
      const [signature] = type.getCallSignatures();
      if (!signature) return repliesIn(type, `${prefix}${symbol.name}.`);
      // A call returns a promise of its reply, or a stream of events.
      const [reply] = checker.getTypeArguments(checker.getReturnTypeOfSignature(signature));
      return [[prefix + symbol.name, schemaOf(reply)]];
    });
  return { calls: Object.fromEntries(repliesIn(Calls, "")), schemas };
}

export function buildReplies(root) {
  const api = new API({ cwd: root });
  try {
    const config = join(root, "tsconfig.json");
    const { checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);
    return JSON.stringify(replySchemas(checker, root));
  } finally {
    api.close();
  }
}
