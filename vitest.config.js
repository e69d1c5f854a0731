import { defineConfig } from "vitest/config";

const include = ["test/**/*.test.ts"];

const shared = {
  testTimeout: 120_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 30_000 } },
  // The tests run the built package as Node loads it, not as Vite would transform it.
  server: { deps: { external: [/\/dist\//] } },
};

const folder = { ...shared, name: "folder", include, exclude: ["test/postgres/**"] };

/** The same tests again, but for those that touch no engine and the browser's, one story aside. */
const postgres = {
  ...shared,
  name: "postgres",
  include,
  exclude: [
    "test/faults/**",
    "test/{text,models,connect}/**",
    "test/{promises,properties}/**",
    "test/code/chunk-code.test.ts",
    "test/graph/leiden.test.ts",
    "test/cli/docs.test.ts",
    "test/{limits,pitfalls}/**",
    "test/docs/**",
    "test/package/**",
    "test/web/!(team-lead).test.ts",
  ],
  env: { ACERVO_TEST_ENGINE: "postgres" },
  setupFiles: ["test/support/folder-only.ts"],
};

const projects = process.env.ACERVO_TEST_DATABASE_URL ? [folder, postgres] : [folder];

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    maxWorkers: "100%",
    projects: projects.map((test) => ({ test })),
  },
});
