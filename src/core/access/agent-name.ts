import { AcervoError } from "../../errors.js";
import { slugify } from "../../text/file-names.js";

/** The one spelling of an agent's name, safe as a folder's: "Claude Code" is `claude-code`. */
export function agentName(given: string): string {
  if (typeof given === "string" && given.length <= 200 && /[\p{L}\p{N}]/u.test(given)) {
    return slugify(given.replace(/^agent:/i, ""));
  }
  throw new AcervoError(
    "invalid_input",
    "An agent's name needs a letter or a digit, and at most 200 characters.",
    "Use a name such as claude-code.",
  );
}
