import { platform } from "node:os";
import { AcervoError, systemCode } from "../../errors.js";

const WAITS_MS = [10, 20, 50, 100, 200, 400, 800];

const isInUse = (error: unknown) =>
  platform() === "win32" && ["EPERM", "EBUSY", "EACCES"].includes(systemCode(error) ?? "");

/** Windows neither renames nor removes what is open, and virus scanners open each new file briefly. */
export function whenReleased(path: string, change: () => void): void {
  for (const wait of [...WAITS_MS, undefined]) {
    try {
      change();
      return;
    } catch (error) {
      if (!isInUse(error)) throw error;
      if (wait === undefined) {
        throw new AcervoError(
          "conflict",
          `${path} is in use by another program, or is read-only.`,
          "Close any editor, terminal or window that has it or something in it open, and try again.",
          { cause: error },
        );
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
}
