import type { Answer, BenchmarkSet, Query } from "./case.js";

/** The mean of each metric of a set, for each method, overall and by category. */
export class Scoreboard {
  readonly #set: BenchmarkSet;
  /** By method, then by category: a row of metrics for each query. */
  readonly #scores = new Map<string, Map<string, number[][]>>();

  constructor(set: BenchmarkSet) {
    this.#set = set;
  }

  add(method: string, query: Query, answers: Answer[]): void {
    const row = this.#set.metrics.map((metric) => metric.score(answers, query));
    const categories = this.#scores.get(method) ?? new Map<string, number[][]>();
    this.#scores.set(method, categories);
    for (const category of query.category ? ["all", query.category] : ["all"]) {
      const rows = categories.get(category) ?? [];
      rows.push(row);
      categories.set(category, rows);
    }
  }

  toMarkdown(): string {
    const [first = []] = this.#scores.values();
    const columns = [...first].map(([category, rows]) => `${category} (${rows.length})`);
    const table = [
      ["", ...columns],
      ["---", ...columns.map(() => "---")],
      ...[...this.#scores].map(([method, categories]) => [
        method,
        ...[...categories.values()].map((rows) => this.#means(rows)),
      ]),
    ];
    const metrics = this.#set.metrics.map(({ name }) => name).join(" / ");
    const lines = table.map((cells) => `| ${cells.join(" | ")} |`);
    return `## ${this.#set.name}: ${metrics}\n\n${lines.join("\n")}\n`;
  }

  #means(rows: number[][]): string {
    const mean = (at: number) => rows.reduce((sum, row) => sum + (row[at] ?? 0), 0) / rows.length;
    return this.#set.metrics.map((_, at) => (100 * mean(at)).toFixed(1)).join(" / ");
  }
}
