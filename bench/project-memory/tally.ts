const MEASURES = `known misled chatter characters longestHook found shown repeats updates falseLinks
  captured worthKeeping knownLarge charactersLarge`.split(/\s+/);

/** Pools what is observed in each project. A share is the mean of observations of 0 or 100. */
export class Tally {
  readonly #observed: { project: string; measure: string; value: number }[] = [];
  readonly misses = new Set<string>();
  project = "";

  add(measure: string, value: number): void {
    this.#observed.push({ project: this.project, measure, value });
  }

  share(measure: string, holds: boolean): void {
    this.add(measure, holds ? 100 : 0);
  }

  miss(measure: string, detail: string): void {
    this.misses.add(`${this.project} ${measure}: ${detail}`);
  }

  #figure(measure: string, project?: string): string {
    const values = this.#observed
      .filter((one) => one.measure === measure && (!project || one.project === project))
      .map(({ value }) => value);
    if (values.length === 0) return "-";
    if (measure === "longestHook") return String(Math.max(...values));
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return mean.toFixed(measure.startsWith("characters") ? 0 : 1);
  }

  table(): string {
    const projects = [...new Set(this.#observed.map(({ project }) => project))];
    const rows = MEASURES.filter((measure) => this.#figure(measure) !== "-").map((measure) => [
      measure,
      ...[undefined, ...projects].map((project) => this.#figure(measure, project)),
    ]);
    const head = ["Measure", "All", ...projects];
    return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
  }
}
