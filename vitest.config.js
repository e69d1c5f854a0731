import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// Tests that care about zones name one.
process.env.TZ = "UTC";

const include = ["test/**/*.test.ts"];

const shared = {
  testTimeout: 120_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 30_000 } },
  // The tests run the built package as Node loads it, not as Vite would transform it.
  server: { deps: { external: [/\/dist\//] } },
};

const folder = {
  ...shared,
  name: "folder",
  include,
  exclude: ["test/storage/postgres/**", "test/admin/migrate.test.ts"],
};

/** The same tests again, but for those that touch no engine and the browser's, one story aside. */
const postgres = {
  ...shared,
  name: "postgres",
  include,
  exclude: [
    "test/faults/**",
    "test/{text,models,agents/clients}/**",
    "test/{promises,properties}/**",
    "test/content/graph/leiden.test.ts",
    "test/doors/cli/docs.test.ts",
    "test/{limits,core/pitfalls}/**",
    "test/docs/**",
    "test/package/**",
    "test/layers.test.ts",
    "test/web/!(team-lead).test.ts",
  ],
  env: { ACERVO_TEST_ENGINE: "postgres" },
  setupFiles: ["test/support/folder-only.ts"],
};

/** The storage and record tests again, under an imitation of another system's disk. */
function onDiskOf(system) {
  const preload = fileURLToPath(new URL(`test/support/disks/${system}.cjs`, import.meta.url));
  return {
    ...shared,
    name: `${system}-disk`,
    include: ["test/content/records/*.test.ts", "test/{admin/brains,core/storage}.test.ts"],
    execArgv: ["--require", preload],
    env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` },
  };
}

const projects = [folder, onDiskOf("macos"), onDiskOf("windows")];
if (process.env.ACERVO_TEST_DATABASE_URL) projects.push(postgres);

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    maxWorkers: "100%",
    projects: projects.map((test) => ({ test })),
  },
});
