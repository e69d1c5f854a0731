import type { Figures, SizeFigures } from "./figures.js";
import type { Latency } from "./timing.js";

type Cell = string | undefined;

export function figure(value: number): string {
  const digits = value < 20 ? 1 : 0;
  return value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function table(head: string[], rows: Cell[][]): string {
  const line = (cells: Cell[]) => `| ${cells.map((cell) => cell ?? "").join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

const spread = (times?: Latency) => times && `${figure(times.p50)} / ${figure(times.p95)}`;
const plain = (value?: number) => (value === undefined ? undefined : figure(value));
const cold = ({ cold }: Figures, mode: "keyword" | "hybrid") =>
  cold && `${figure(cold[mode])} (${figure(cold[mode] / cold.node)}×)`;

const stores = {
  acervo: "Acervo",
  beside: "The other build",
  mem0: "mem0ai",
  serverMemory: "server-memory",
} as const;

const measures: [label: string, read: (figures: Figures) => Cell][] = [
  ["Warm search by SDK, p50 / p95 ms", ({ search }) => spread(search)],
  ["Warm search over MCP, p50 / p95 ms", ({ mcpSearch }) => spread(mcpSearch)],
  ["One write, p50 ms", ({ write }) => plain(write?.p50)],
  ["Cold search with keywords, ms (× empty Node)", (figures) => cold(figures, "keyword")],
  ["Cold search with vectors, ms (× empty Node)", (figures) => cold(figures, "hybrid")],
  ["Memory of a warm MCP server, MB", ({ memory }) => plain(memory)],
  ["Disk, MB", ({ disk }) => plain(disk)],
  ["Share of the exact top 10 kept", ({ kept }) => kept?.whole.toFixed(3)],
  ["The same under a date filter", ({ kept }) => kept?.filtered.toFixed(3)],
];

/** A row for each measure and each store that has it, and a column for each size. */
export function sizeTable(results: SizeFigures[]): string {
  const rows = measures.flatMap(([label, read]) =>
    (Object.keys(stores) as (keyof typeof stores)[])
      .map((store) => ({ name: stores[store], cells: results.map((one) => read(one[store])) }))
      .filter(({ cells }) => cells.some(Boolean))
      .map(({ name, cells }, place) => [place === 0 ? label : "", name, ...cells]),
  );
  return table(["Passages", "", ...results.map(({ size }) => size.toLocaleString("en"))], rows);
}
