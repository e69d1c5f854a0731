import type { Reader } from "../transcript.js";
import { chatgpt } from "./chatgpt.js";
import { claudeAi } from "./claude-ai.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";

/** A file goes to the first that recognises one of its entries. */
export const readers: Reader[] = [chatgpt, claudeAi, opencode, gemini, codex, claudeCode];
