import type { Step } from "./item.js";
import { idOf } from "./refs.js";

export const stepRef = (run: string, number: number) => `step:${idOf(run)}/${number}`;

/** Reads the id of a `step:` ref, which is `RUN/NUMBER`. */
export function stepAddress(id: string): { run: string; number: number } {
  const [run = "", ...number] = id.split("/");
  return { run: `run:${run}`, number: Number(number.join("/")) };
}

/** What a quote from a step is checked against. */
export const stepText = ({ summary, error }: Step) => [summary, error].filter(Boolean).join("\n");
