// Works until it is killed, and prints a line of JSON before and after each call.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { seeded } from "./random.js";
import { stories } from "./stories.js";

const { sdk, dir, scratch, id, seed, fatalStep } = JSON.parse(process.argv[2]);
const random = seeded(seed);
const say = (line) => fs.writeSync(1, `${JSON.stringify(line)}\n`);

// A kill on a timer mostly finds a process waiting for the lock, so some come between disk steps.
let steps = 0;
for (const name of ["renameSync", "fsyncSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (++steps === fatalStep) {
      say({ atStep: true, planned: fs.existsSync(`${dir}/.journal/plan.json`) });
      process.kill(process.pid, "SIGKILL");
    }
    return real(...args);
  };
}
syncBuiltinESMExports();

async function call(kind, work, attempt) {
  say({ begin: kind, attempt });
  const result = await work();
  say({ end: kind, made: attempt });
  return result;
}

async function add(work, kind = "write", kept = ["text"]) {
  const item = await call(kind, work);
  const fields = Object.fromEntries(kept.map((key) => [key, item[key]]));
  say({ made: { ref: item.ref, fields } });
  return item;
}

const change = (kind, ref, fields, work) => call(kind, work, { ref, fields });

const { open } = await import(sdk);
const acervo = await open({ dir, databaseUrl: "", watch: random(2) === 0 });
const all = Object.values(stories);
for (let count = 0; ; count++) {
  const tools = { acervo, scratch, name: `w${id}n${count}`, call, add, change, promise: say };
  await all[random(all.length)](tools);
}
