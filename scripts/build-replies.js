// Makes a JSON Schema for the reply of every call, from the type that its operation returns.
import { join } from "node:path";
import { API, SymbolFlags, TypeFlags } from "typescript/sync";

const addressOf = (name) => ({ $ref: `#/components/schemas/${name}` });

const literal = (value) => ({ type: typeof value, const: value });

const primitives = [
  [TypeFlags.String | TypeFlags.TemplateLiteral, { type: "string" }],
  [TypeFlags.Number, { type: "number" }],
  [TypeFlags.Boolean | TypeFlags.BooleanLiteral, { type: "boolean" }],
  [TypeFlags.Null, { type: "null" }],
  [TypeFlags.Unknown | TypeFlags.Any, {}],
];

const pascal = (words) => words.replace(/(?:^|[\W_]+)(.)/g, (_, first) => first.toUpperCase());

/**
 * `names` has the exported types, by their ids. Any other object is named after the place where it is
 * first met, so that a generated client has one class for it.
 */
function converter(checker, names) {
  const schemas = {};

  function union(variants, place) {
    const kindOf = (one) => {
      const field = one.getProperties().find(({ name }) => name === "type");
      return (field && checker.getTypeOfSymbol(field).value) ?? "";
    };
    const given = variants
      .filter((one) => !(one.flags & TypeFlags.Undefined))
      .map((one, _, all) => schemaOf(one, place + (all.length > 1 ? pascal(kindOf(one)) : "")));
    const values = given.flatMap((one) => one.const ?? []);
    const listed =
      values.length > 1 ? { type: typeof values[0], enum: values } : literal(values[0]);
    const others = given.filter((one) => !("const" in one));
    const distinct = new Map(others.map((one) => [JSON.stringify(one), one])).values();
    const all = [...(values.length > 0 ? [listed] : []), ...distinct];
    return all.length === 1 ? all[0] : { anyOf: all };
  }

  function object(type, place) {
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
      properties: Object.fromEntries(
        fields.map(({ name, own }) => [name, schemaOf(own, place + pascal(name))]),
      ),
      required: fields.filter(({ optional }) => !optional).map(({ name }) => name),
      ...(index && { additionalProperties: schemaOf(index.valueType, `${place}Value`) }),
    };
  }

  /** Undefined for an object. */
  function shapeOf(type, place) {
    const primitive = primitives.find(([flags]) => type.flags & flags);
    if (primitive) return primitive[1];
    if (type.flags & TypeFlags.Literal) return literal(type.value);
    if (type.isUnionType()) return union(type.getTypes(), place);
    if (type.getSymbol()?.name === "Uint8Array") return { type: "string", format: "binary" };
    if (!type.isTypeReference() || !checker.isArrayLikeType(type)) return undefined;
    const entries = [...new Set(checker.getTypeArguments(type))];
    return { type: "array", items: union(entries, `${place}Item`) };
  }

  function schemaOf(type, place) {
    if (!names.has(type.id)) {
      const shape = shapeOf(type, place);
      if (shape) return shape;
      const taken = new Set(names.values());
      let free = place;
      for (let count = 2; taken.has(free); count++) free = place + count;
      names.set(type.id, free);
    }
    const name = names.get(type.id);
    if (!(name in schemas)) {
      // The empty entry stops a type that holds itself.
      schemas[name] = {};
      schemas[name] = shapeOf(type, name) ?? object(type, name);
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
      const name = prefix + symbol.name;
      return [[name, schemaOf(reply, `${pascal(name)}Reply`)]];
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
