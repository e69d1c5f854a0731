import { fileURLToPath } from "node:url";
import { API } from "typescript/sync";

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
      return [field.name, ...below.map((path) => `${field.name}.${path}`)];
    });
  }

  function pathsOf(type) {
    // The empty entry stops a type that holds itself.
    if (!known.has(type.id)) known.set(type.id, []).set(type.id, find(type));
    return known.get(type.id);
  }

  return pathsOf;
}

/** Most results hold an item, so `*` stands for all the fields of one. */
function foldItems(paths, itemPaths) {
  const folded = new Set(paths);
  for (const prefix of ["", ...paths.map((path) => `${path}.`)]) {
    if (!itemPaths.every((path) => folded.has(prefix + path))) continue;
    for (const path of itemPaths) folded.delete(prefix + path);
    folded.add(`${prefix}*`);
  }
  return [...folded];
}

function typeLines(checker, exported) {
  const pathsOf = pathFinder(checker);
  const itemPaths = pathsOf(checker.getDeclaredTypeOfSymbol(exported.Item));

  function callLines(name, type) {
    const [signature] = type.getCallSignatures();
    if (!signature) return hasFields(type) ? groupLines(`${name}.`, type.getProperties()) : [];
    const inputs = signature.getParameters().map((one) => checker.getTypeOfSymbol(one));
    const fields = inputs
      .flatMap(variantsOf)
      // The catalogue's calls take their arguments as one tuple.
      .flatMap((one) => (checker.isArrayLikeType(one) ? checker.getTypeArguments(one) : one))
      .flatMap(variantsOf)
      .filter(hasFields)
      .flatMap((one) => one.getProperties());
    const result = checker.getAwaitedType(checker.getReturnTypeOfSignature(signature));
    return [
      ...fields.map((field) => `${name} takes ${field.name}`),
      ...foldItems(pathsOf(result), itemPaths).map((path) => `${name} gives ${path}`),
    ];
  }

  const groupLines = (prefix, symbols) =>
    symbols.flatMap((symbol) => callLines(prefix + symbol.name, checker.getTypeOfSymbol(symbol)));

  return [
    ...itemPaths.map((path) => `* ${path}`),
    ...groupLines("", [exported.open, exported.migrate]),
    ...groupLines("", checker.getDeclaredTypeOfSymbol(exported.Acervo).getProperties()),
  ];
}

/** From the SDK's types: the fields that each call takes, and those that it gives. */
export function fieldLines() {
  const api = new API({ cwd: at(".") });
  try {
    const config = at("tsconfig.build.json");
    const { checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);
    const aliases = checker.getExportsOfModule(checker.getSymbolOfSourceFile(at("src/index.ts")));
    const entries = aliases.map((alias) => [alias.name, checker.getAliasedSymbol(alias)]);
    return typeLines(checker, Object.fromEntries(entries));
  } finally {
    api.close();
  }
}
