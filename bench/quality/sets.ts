import type { BenchmarkSet } from "./case.js";
import { codeSet } from "./sets/code-search.js";
import { codingChatSet } from "./sets/coding-chats.js";
import { memorySet } from "./sets/memory.js";
import { scifactSet } from "./sets/scifact.js";
import { twoHopSet } from "./sets/two-hop.js";
import { xquadSet } from "./sets/xquad.js";

export const sets: BenchmarkSet[] = [
  memorySet("locomo"),
  memorySet("longmemeval"),
  codingChatSet("coding-chats", ["storefront", "pipeline"]),
  codingChatSet("coding-chats-held-out", ["telemetry-gateway", "mobile-app"]),
  xquadSet("en"),
  xquadSet("es"),
  xquadSet("zh"),
  xquadSet("es", "en"),
  xquadSet("en", "es"),
  scifactSet,
  twoHopSet("two-hop", 1),
  twoHopSet("two-hop-sparse", 0.5),
  codeSet("source"),
  codeSet("whole"),
];
