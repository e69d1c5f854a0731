import { isCode } from "./languages.js";

/** Tests, examples and docs: the patterns of their paths, and of a query that asks for them. */
const ROLES = {
  test: {
    paths: [
      /(?:^|\/)(?:_*tests?_*|specs?|e2e|testdata|_*fixtures_*|_*mocks_*|_*snapshots_*|bench(?:es|marks?)?)\//i,
      /(?:^|\/)(?:test_[^/]*|conftest\.py|tests?\.\w+)$|[._-](?:tests?|spec|test-d)\.\w+$/i,
      /[a-z]Tests?\.\w+$|\.\w*Tests?\//,
    ],
    asked: /\b(?:tests?|tested|specs?|fixtures?|mocks?|benchmarks?|pruebas?)\b/,
  },
  example: {
    paths: [/(?:^|\/)_?(?:examples?|samples|demos?|docs_src)\//i],
    asked: /\b(?:examples?|samples?|demos?|ejemplos?)\b/,
  },
  docs: {
    paths: [
      /(?:^|\/)(?:docs?|documentation)\//i,
      /\.(?:md|mdx|markdown|rst|adoc|txt)$/i,
      /(?:^|\/)[A-Z-]+$/,
    ],
    asked:
      /\b(?:docs?|documented|documentation|readme|guides?|tutorials?|changelog|release notes|licen[cs]e|documentacion|guia)\b|\bhow (?:do i|can i|to)\b/,
  },
};

/** In src/main/java/com/example/App.java, the folders after java/ are only a package name. */
const PACKAGE_FOLDERS = /(\bsrc\/\w+\/(?:java|kotlin|scala)\/).*\//;

export type FileRole = keyof typeof ROLES;

const roles = Object.keys(ROLES) as FileRole[];

/** Undefined for the source itself. Code is never docs: `docs/` may be a feature of the product. */
export function roleOf(whole: string): FileRole | undefined {
  const path = whole.replace(PACKAGE_FOLDERS, "$1");
  const role = roles.find((name) => ROLES[name].paths.some((pattern) => pattern.test(path)));
  return role === "docs" && isCode(path) ? undefined : role;
}

/** `query` must have been through `fold`. */
export const rolesAskedFor = (query: string) =>
  roles.filter((name) => ROLES[name].asked.test(query));
