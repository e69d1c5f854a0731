import type { BenchmarkSet } from "./case.js";
import { codeSet } from "./sets/code-search.js";
import { memorySet } from "./sets/memory.js";
import { scifactSet } from "./sets/scifact.js";
import { xquadSet } from "./sets/xquad.js";

export const sets: BenchmarkSet[] = [
  memorySet("locomo"),
  memorySet("longmemeval"),
  xquadSet("en"),
  xquadSet("es"),
  xquadSet("zh"),
  xquadSet("es", "en"),
  xquadSet("en", "es"),
  scifactSet,
  codeSet("source"),
  codeSet("whole"),
];
