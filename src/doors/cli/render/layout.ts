import type { Page } from "../../../index.js";
import { dayOf, localTime } from "../../../text/dates/time-zone.js";
import { style, visibleLength } from "./style.js";

type Maybe = string | false | undefined;

const MAX_WIDTH = 100;
const MAX_COLUMN = 40;

/** Joins the lines that are there. An empty string is a blank line. */
export const lines = (...all: Maybe[]) => all.filter((line) => typeof line === "string").join("\n");

export const joined = (...all: Maybe[]) => all.filter(Boolean).join("  ");

export const indent = (text: string, prefix = "  ") =>
  text
    .split("\n")
    .map((line) => (prefix + line).trimEnd())
    .join("\n");

export const section = (heading: string, body: string | undefined): Maybe =>
  body ? `\n${style.bold(heading)}\n${indent(body)}` : undefined;

export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export const day = (time: string) => dayOf(time, undefined);

export const dayAndTime = (time: string) => localTime(time, undefined);

export const count = (number: number, one: string, many = `${one}s`) =>
  `${number} ${number === 1 ? one : many}`;

/** Breaks lines between words on a terminal. A pipe gets them whole, for grep. */
export function wrap(text: string, margin: number): string {
  if (!process.stdout.isTTY) return text;
  const width = Math.max(20, Math.min(process.stdout.columns || 80, MAX_WIDTH) - margin);
  const wrapLine = (line: string) => {
    let used = 0;
    const words = line.split(" ").map((word, index) => {
      const length = visibleLength(word);
      const breaks = used > 0 && used + 1 + length > width;
      used = breaks || index === 0 ? length : used + 1 + length;
      if (index === 0) return word;
      return (breaks ? "\n" : " ") + word;
    });
    return words.join("");
  };
  return text.split("\n").map(wrapLine).join("\n");
}

export function table(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.min(MAX_COLUMN, Math.max(widths[column] ?? 0, visibleLength(cell)));
    }
  }
  const pad = (cell: string, column: number) =>
    cell.replace(/[\n\t]/g, " ") +
    " ".repeat(Math.max(0, (widths[column] ?? 0) - visibleLength(cell)));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** Labelled values. Those that are missing or empty are left out. */
export function fields(values: Record<string, Maybe>): string {
  const entries = Object.entries(values);
  return table(entries.flatMap(([label, value]) => (value ? [[style.dim(label), value]] : [])));
}

/** Says how to get the rest of a list, if there is more. */
export function more({ items, total, cursor }: Page<unknown>): Maybe {
  if (items.length >= total) return undefined;
  const next = cursor ? `, or --cursor ${cursor} for the next page` : "";
  return `\n${style.dim(`Showing ${items.length} of ${total}. Add --limit ${total} for all${next}.`)}`;
}
