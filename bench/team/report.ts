import { figure, table } from "../speed/tables.js";
import { percentile } from "../speed/timing.js";
import type { Load, Sample } from "./load.js";

const rows = { Searches: ["search"], Writes: ["write"], All: ["search", "write"] };

export function loadTable({ samples, seconds }: Load): string {
  const cells = Object.entries(rows).map(([label, kinds]) => {
    const times = samples
      .filter(({ kind, status }) => kinds.includes(kind) && status === 200)
      .map(({ ms }) => ms);
    const figures = [times.length / seconds, percentile(times, 0.5), percentile(times, 0.95)];
    return [label, ...figures.map(figure)];
  });
  return table(["Requests", "A second", "p50 ms", "p95 ms"], cells);
}

function tally(labels: string[]): string[] {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].map(([label, count]) => `${count} × ${label}`);
}

export const requestCounts = (samples: Sample[]) =>
  tally(samples.map(({ status }) => String(status))).join(", ");

/** A line for each way in which requests went wrong. Empty if none did. */
export function faultsOf(samples: Sample[]): string {
  const failed = samples.filter(({ status, fault }) => status !== 200 || fault);
  return tally(failed.map(({ status, fault = "" }) => `${status} ${fault}`.trim())).join("\n");
}
