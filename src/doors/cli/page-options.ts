import type { Command } from "commander";
import { wholeNumber } from "./values.js";

export const withPageOptions = (command: Command) =>
  command
    .option("--limit <n>", "how many to list (default: 50)", wholeNumber)
    .option("--cursor <cursor>", "go on from where a list ended");
