import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { harmless } from "./output.js";
import { readText } from "./read-text.js";

/** Ctrl-C, Ctrl-D and Escape. */
const LEAVING_KEYS = ["\x03", "\x04", "\x1b"];
const INLINE_EDIT_LENGTH = 500;

/** Waits for one of `keys`. Undefined means that the person left. */
export async function readKey(keys: string[]): Promise<string | undefined> {
  const { stdin } = process;
  let stopListening = () => {};
  stdin.setRawMode(true);
  try {
    return await new Promise((resolve, reject) => {
      // A paste or an arrow key arrives as several characters at once, and decides nothing.
      const onData = (data: Buffer) => {
        const key = data.toString().toLowerCase();
        if (keys.includes(key)) resolve(key);
        else if (LEAVING_KEYS.includes(key)) resolve(undefined);
      };
      const onEnd = () => resolve(undefined);
      stopListening = () => stdin.off("data", onData).off("end", onEnd).off("error", reject);
      stdin.on("data", onData).on("end", onEnd).on("error", reject).resume();
    });
  } finally {
    stopListening();
    stdin.pause().setRawMode(false);
  }
}

export async function confirm(message: string): Promise<boolean> {
  const prompts = await import("@clack/prompts");
  return (await prompts.confirm({ message: harmless(message), initialValue: false })) === true;
}

/** One short line is edited in place, and more in the person's editor. Undefined if unchanged. */
export async function editText(text: string): Promise<string | undefined> {
  const isShort = text.length <= INLINE_EDIT_LENGTH && !text.includes("\n");
  const edited = isShort ? await editLine(text) : await openEditor(text);
  return edited?.trimEnd() === text ? undefined : edited;
}

/** Undefined if the person cancels. */
export async function editLine(text: string, what = "the text"): Promise<string | undefined> {
  const prompts = await import("@clack/prompts");
  const message = `Edit ${what} (Enter saves, Esc cancels)`;
  const answer = await prompts.text({ message, initialValue: harmless(text) });
  return typeof answer === "string" ? answer : undefined;
}

async function openEditor(text: string): Promise<string> {
  const fallback = process.platform === "win32" ? "notepad" : "vi";
  const editor = process.env.VISUAL || process.env.EDITOR || fallback;
  const folder = mkdtempSync(join(tmpdir(), "acervo-"));
  try {
    writeFileSync(join(folder, "edit.md"), `${text}\n`);
    // The setting may hold arguments, as in `code --wait`, so a shell reads it.
    const { status } = spawnSync(`${editor} edit.md`, {
      cwd: folder,
      shell: true,
      stdio: "inherit",
    });
    if (status === 0) return await readText(join(folder, "edit.md"), limits.noteBytes);
    throw new AcervoError(
      "configuration",
      `The editor "${editor}" failed, so nothing was changed.`,
      "Set VISUAL or EDITOR to the command that starts your editor.",
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
