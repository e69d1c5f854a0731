// What stalls a server, and what grows with the store.
import { parseArgs } from "node:util";
import { type Build, buildAt, thisBuild } from "../speed/builds.js";
import { table } from "../speed/tables.js";
import { acceptAll, append, duringRebuild, firstIndex, review, status } from "./growth.js";
import { csvMemory, fiveServers, pull, saveNote, stopping, uploadCsv } from "./stalls.js";

const { values } = parseArgs({
  options: { beside: { type: "string" }, database: { type: "string" }, only: { type: "string" } },
});
const { beside, database, only = "" } = values;

type Measure = [label: string, measure: (build: Build) => Promise<string>];

/** `pull` and `duringRebuild` use the workspace that `firstIndex` leaves. */
const measures: Measure[] = [
  ["Appending to 200 → 20,000 messages, ms", (build) => append(build)],
  ...(database
    ? [["Appending on PostgreSQL, ms", (build) => append(build, database)] satisfies Measure]
    : []),
  ["`status` with 100 → 1,000 brains, ms", status],
  ["The first page of `review` with 500 → 5,000 waiting, ms", review],
  ["`review --accept-all` of 500, ms", acceptAll],
  ["A first index of 2,000 → 20,000 files, ms", firstIndex],
  ["Longest wait for `/health` / a search during a pull of 20,000 records, ms", pull],
  ["The same during an upload of a 6 MB CSV", uploadCsv],
  ["The same while a 3 MB note is saved, tagged and deleted", saveNote],
  ["From SIGTERM to the end, while an 8.7 MB note is saved, ms", stopping],
  ["Peak memory of importing a 6 MB CSV, MB", csvMemory],
  ["A write / a hook, as usual → during a rebuild of 20,000 files, ms", duringRebuild],
  ["Five MCP servers with a backlog: embedding processes, and MB in all", fiveServers],
];

const builds = [thisBuild, ...(beside ? [await buildAt(beside)] : [])];
const rows: string[][] = [];
for (const [label, measure] of measures.filter(([label]) => new RegExp(only).test(label))) {
  const row = [label];
  for (const build of builds) row.push(await measure(build));
  console.error(row.join(" | "));
  rows.push(row);
}
console.log(table(["", "Acervo", "The other build"].slice(0, builds.length + 1), rows));
