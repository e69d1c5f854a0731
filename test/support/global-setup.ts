import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "../../scripts/build.js";
import { modelsFolder } from "../../src/models/model-source.js";
import { clientsMissing } from "./clients/real-clients.js";

const OWN_SETTINGS =
  /^(ACERVO_(DIR|AGENT|EMBEDDINGS|DATABASE_URL)|CLAUDE_(CONFIG_DIR|PROJECT_DIR|CODE_ENTRYPOINT)|(CODEX|GEMINI_CLI)_HOME|XDG_\w+_HOME|APPDATA)$/;

/** The tests share the developer's downloaded models, and nothing else in their home. */
export default async function setup() {
  await build();
  const models = modelsFolder();
  const home = mkdtempSync(join(tmpdir(), "acervo-home-"));
  for (const name of Object.keys(process.env)) {
    if (OWN_SETTINGS.test(name)) delete process.env[name];
  }
  Object.assign(process.env, { ACERVO_MODELS_DIR: models, HOME: home, USERPROFILE: home });
  return () => {
    rmSync(home, { recursive: true, force: true });
    const missing = clientsMissing();
    if (missing) console.log(`Skipped the tests in real agent clients: ${missing}.`);
    if (process.env.ACERVO_TEST_DATABASE_URL) return;
    console.log("Skipped the PostgreSQL tests: set ACERVO_TEST_DATABASE_URL to run them.");
  };
}
