import { fileURLToPath } from "node:url";
import { API, SymbolFlags } from "typescript/sync";
import { input } from "./lines.js";

const at = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const NOT_DATA = ["Acervo", "Brain", "Date", "Uint8Array", "Buffer", "AbortSignal"];

const variantsOf = (type) => (type.isUnionType() ? type.getTypes() : [type]);

const hasFields = (type) =>
  (type.isObjectType() || type.isIntersectionType()) &&
  type.getCallSignatures().length === 0 &&
  !NOT_DATA.includes((type.getAliasSymbol() ?? type.getSymbol())?.name);

/** Gives the paths of a type's fields, at any depth. It goes by shape, and not by the names of types. */
function pathFinder(checker) {
  const known = new Map();
  const isList = (type) =>
    type.isTypeReference() &&
    (checker.isArrayLikeType(type) || type.getSymbol()?.name === "AsyncIterable");

  function find(type) {
    if (type.isUnionType()) return type.getTypes().flatMap(pathsOf);
    if (isList(type)) return checker.getTypeArguments(type).flatMap(pathsOf);
    if (!hasFields(type)) return [];
    return type.getProperties().flatMap((field) => {
      const below = pathsOf(checker.getTypeOfSymbol(field));
      return [field.name, ...below.map((path) => `${field.name}: ${path}`)];
    });
  }

  function pathsOf(type) {
    // The empty entry stops a type that holds itself.
    if (!known.has(type.id)) known.set(type.id, []).set(type.id, find(type));
    return known.get(type.id);
  }

  return pathsOf;
}

/** A field is required if every variant of its argument requires it. */
function fieldLines(owner, argument) {
  const variants = variantsOf(argument)
    .filter(hasFields)
    .map((one) => one.getProperties());
  const requires = (name) => (fields) =>
    fields.some((field) => field.name === name && !(field.flags & SymbolFlags.Optional));
  return variants.flat().map(({ name }) => input(owner, name, variants.every(requires(name))));
}

function linesOf(checker, exported) {
  const pathsOf = pathFinder(checker);

  function callLines(name, type) {
    const [signature] = type.getCallSignatures();
    if (!signature) return hasFields(type) ? groupLines(`${name}.`, type.getProperties()) : [];
    const inputs = signature.getParameters().map((one) => checker.getTypeOfSymbol(one));
    // The catalogue's calls take their arguments as one tuple.
    const taken = inputs.flatMap((one) =>
      checker.isArrayLikeType(one)
        ? variantsOf(one).flatMap((tuple) => checker.getTypeArguments(tuple))
        : one,
    );
    const result = checker.getAwaitedType(checker.getReturnTypeOfSignature(signature));
    return [
      ...taken.flatMap((argument) => fieldLines(`sdk: ${name}`, argument)),
      ...pathsOf(result).map((path) => `reply: ${name}: ${path}`),
    ];
  }

  const groupLines = (prefix, symbols) =>
    symbols.flatMap((symbol) => callLines(prefix + symbol.name, checker.getTypeOfSymbol(symbol)));

  return [
    ...groupLines("", [exported.open, exported.migrate]),
    ...groupLines("", checker.getDeclaredTypeOfSymbol(exported.Acervo).getProperties()),
  ];
}

/** From the SDK's types: the fields that each call takes, and those that it gives. */
export function typeLines() {
  const api = new API({ cwd: at(".") });
  try {
    const config = at("tsconfig.build.json");
    const { checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);
    const aliases = checker.getExportsOfModule(checker.getSymbolOfSourceFile(at("src/index.ts")));
    const entries = aliases.map((alias) => [alias.name, checker.getAliasedSymbol(alias)]);
    return linesOf(checker, Object.fromEntries(entries));
  } finally {
    api.close();
  }
}
