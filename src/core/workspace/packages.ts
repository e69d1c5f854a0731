import { existsSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import type { Session } from "../access/session.js";
import type { Citation, StoredItem } from "../items/item.js";
import { ancestors, isWithin, realPath } from "./paths.js";
import { projectOf } from "./project.js";

// A package is a part of a monorepo, named by its path from the repository's root.

const MANIFESTS = `package.json deno.json pyproject.toml setup.py Cargo.toml go.mod pom.xml
  build.gradle build.gradle.kts composer.json Gemfile mix.exs pubspec.yaml Package.swift`.split(
  /\s+/,
);
/** What is directly in such a folder is a package, whatever its language. */
const BY_PLACE = /^(packages|apps|services|crates|libs)\/[^/]+$/;
const PATH_LIKE = /[\w@.-]{1,100}(?:\/[\w@.-]{0,99}\w){1,20}/g;
const MOST_PATHS = 10;

function packageAt(checkout: string, path: string): string | undefined {
  return [...ancestors(resolve(checkout, path))]
    .filter((folder) => folder !== checkout && isWithin(checkout, folder))
    .map((folder) => relative(checkout, folder).replaceAll(sep, "/"))
    .filter((name) => !name.includes("node_modules") && existsSync(join(checkout, name)))
    .find(
      (name) =>
        (BY_PLACE.test(name) && statSync(join(checkout, name)).isDirectory()) ||
        MANIFESTS.some((manifest) => existsSync(join(checkout, name, manifest))),
    );
}

export async function callersPackage(session: Session): Promise<string | undefined> {
  const project = await projectOf(session);
  if (!project?.isRepository || session.folder === undefined) return undefined;
  return packageAt(project.checkout, realPath(session.folder));
}

const pathsIn = (text: string, evidence: Pick<Citation, "ref">[]) => [
  ...(text.slice(0, 4000).match(PATH_LIKE) ?? []),
  ...evidence.flatMap(({ ref }) => /^file:([^#]+)/.exec(ref)?.[1] ?? []),
];

/** The one package that a statement names or cites, or with none, the one that the caller works in. */
export async function packageOf(session: Session, text: string, evidence: Citation[] = []) {
  const project = await projectOf(session);
  // What a person saves in an unlinked repository goes to `default`, and is for every project.
  if (!project?.isRepository || !(project.brains || session.agent)) return undefined;
  const paths = pathsIn(text, evidence).slice(0, MOST_PATHS);
  const [named, another] = new Set(
    paths.flatMap((path) => packageAt(project.checkout, path) ?? []),
  );
  return another === undefined ? (named ?? callersPackage(session)) : undefined;
}

const holds = (outer: string, inner: string) => `${inner}/`.startsWith(`${outer}/`);

/** Whether both are packages, and neither is in the other. */
export const areApart = (a: string | undefined, b: string | undefined) =>
  a !== undefined && b !== undefined && !holds(a, b) && !holds(b, a);

/** 1 for what was learned in the caller's package, -1 for another's, and 0 for the rest. */
export function nearness(item: { package?: string | undefined }, here: string | undefined): number {
  if (item.package === undefined || here === undefined) return 0;
  return areApart(item.package, here) ? -1 : 1;
}

/** What was only said in a package may hold for the whole repository. What names it does not. */
export const isAboutItsPackage = ({ text, evidence, package: own }: StoredItem) =>
  own !== undefined && pathsIn(text, evidence).some((path) => holds(own, path));
