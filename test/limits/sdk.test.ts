import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { limits } from "../../src/limits.js";
import { tempFolder } from "../support/workspace.js";
import { memoryCap } from "./capped.js";
import { jobs } from "./sdk/jobs.js";
import { stating } from "./stating.js";

const runner = fileURLToPath(new URL("sdk/run.js", import.meta.url));

test.each(Object.keys(jobs))("the SDK keeps to its limits on %s under a cap on memory", (job) => {
  const { env, expectKept } = memoryCap();
  const cwd = tempFolder();
  const printed = execFileSync(process.execPath, [runner, job, JSON.stringify(limits)], {
    cwd,
    env: { ...env, HOME: cwd, USERPROFILE: cwd, ACERVO_EMBEDDINGS: "off" },
    encoding: "utf8",
    timeout: 100_000,
  });
  const told = JSON.parse(printed);
  for (const name of Object.keys(jobs[job])) expect.soft(told[name], name).toMatch(stating(name));
  expectKept(job === "transcripts" ? limits.transcriptEntryBytes : 0);
});
