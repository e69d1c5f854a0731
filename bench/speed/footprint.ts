import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export function diskMegabytes(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files.reduce((sum, file) => sum + statSync(join(folder, file)).size, 0) / 1e6;
}

/** The resident memory of a process and of its children. */
export function residentMegabytes(pid: number): number {
  const listing = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
  let kibibytes = 0;
  for (const line of listing.trim().split("\n")) {
    const [own, parent, resident = 0] = line.trim().split(/\s+/).map(Number);
    if (own === pid || parent === pid) kibibytes += resident;
  }
  return (kibibytes * 1024) / 1e6;
}
