// Runs one job's cases against the built SDK, each in a folder of its own below the current one,
// and prints what each was told.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { open } from "../../../dist/index.js";
import { jobs } from "./jobs.js";

const [job, values] = process.argv.slice(2);
const limits = JSON.parse(values);

/** The sizes of the files that are not hidden, which leaves out the index. */
function contents(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries
    .filter(({ name }) => !name.startsWith("."))
    .map((entry) => {
      const path = join(folder, entry.name);
      return [entry.name, entry.isDirectory() ? contents(path) : statSync(path).size];
    });
}

/** The message of a call that must fail, and must leave the workspace as it was. */
async function refusal(dir, call, code = "invalid_input") {
  const before = contents(dir);
  const error = await call().then(
    () => assert.fail("It was accepted."),
    (thrown) => thrown,
  );
  assert.equal(error.code, code, error.message);
  assert.deepEqual(contents(dir), before);
  return error.message;
}

const top = process.cwd();
const told = {};
for (const [index, [name, attempt]] of Object.entries(jobs[job]).entries()) {
  mkdirSync(join(top, String(index)));
  process.chdir(join(top, String(index)));
  const dir = resolve("workspace");
  const acervo = await open({ dir });
  const limit = limits[name.split(",")[0]];
  const refused = (call, code) => refusal(dir, call, code);
  try {
    told[name] = await attempt({ acervo, limits, limit, over: limit + 1, refused });
  } catch (cause) {
    throw new Error(name, { cause });
  } finally {
    await acervo.close();
  }
}
console.log(JSON.stringify(told));
