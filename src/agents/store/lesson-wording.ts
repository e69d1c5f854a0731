import { lineField } from "../../core/workspace/input.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { asData, ONLY_DATA } from "../../models/chat-data.js";
import { chatState } from "../../models/chat-settings.js";
import { redact } from "../../text/secrets/secrets.js";

const TIMEOUT_MS = 20_000;
const INSTRUCTIONS = `A reviewer rejected an agent's work on a task. Word the lesson for next time.
Reply with one line in the form "When <kind of situation>: <what to do>", and nothing else.
If the reason is in Spanish, write in Spanish, and begin with "Cuando" in place of "When".
Keep to what the reviewer said, and add no advice of your own. ${ONLY_DATA}`;

const readsAsLesson = (text: string) => /^(when|cuando) +[^\s:].*: +\S/i.test(text);

export const lessonField = lineField(limits.lessonLength).refine(readsAsLesson, {
  error:
    'must read "When …: …" or "Cuando …: …", such as "When a test fails: fix the cause, and keep the test"',
});

interface Occasion {
  /** What the reviewer or the agent wrote as the lesson. */
  given?: string | undefined;
  task: string;
  reason: string;
}

async function modelWording(workspace: Workspace, { task, reason }: Occasion) {
  const { chat } = await workspace.settings();
  if (chatState(chat).state === "off") return undefined;
  const { ask, chatModel } = await import("../../models/chat-model.js");
  const plain = "The lesson keeps the reviewer's words.";
  try {
    const { text } = await ask(await chatModel(chat), {
      system: INSTRUCTIONS,
      prompt: asData(`Task: ${task}\nReviewer's reason: ${reason}`),
      timeoutMs: TIMEOUT_MS,
      retries: 0,
      signal: workspace.closing.signal,
    });
    const lines = redact(text).text.split("\n");
    const lesson = lines
      .filter((line) => line.length <= limits.lessonLength)
      .map((line) => line.trim().replace(/^(["`]|\*\*)(.*)\1$/, "$2"))
      .find((line) => lessonField.safeParse(line).success);
    if (!lesson) workspace.warn(`The chat model did not reply with a lesson. ${plain}`);
    return lesson;
  } catch (error) {
    if (!(error instanceof AcervoError)) throw error;
    workspace.warn(`${error.message} ${plain}`);
    return undefined;
  }
}

/** The one place that chooses a lesson's words. Words that already are a lesson stay as they are. */
export async function wordLesson(workspace: Workspace, occasion: Occasion): Promise<string> {
  const { given, task, reason } = occasion;
  if (given !== undefined) return given;
  if (readsAsLesson(reason)) return reason;
  return (await modelWording(workspace, occasion)) ?? `When the task is "${task}": ${reason}`;
}
