import { limits } from "../limits.js";
import { lineField } from "../workspace/input.js";

const readsAsLesson = (text: string) => /^when +[^\s:].*: +\S/i.test(text);

export const lessonField = lineField(limits.lessonLength).refine(readsAsLesson, {
  error: 'must read "When …: …", such as "When a test fails: fix the cause, and keep the test"',
});

interface Occasion {
  /** What the reviewer or the agent wrote as the lesson. */
  given?: string | undefined;
  task: string;
  reason: string;
}

/** The one place that chooses a lesson's words. It adds no advice of its own to what was said. */
export function wordLesson({ given, task, reason }: Occasion): string {
  if (given !== undefined) return given;
  return readsAsLesson(reason) ? reason : `When the task is "${task}": ${reason}`;
}
