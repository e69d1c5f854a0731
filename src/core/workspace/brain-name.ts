import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { safeName } from "../../text/file-names.js";
import { redact } from "../../text/secrets/secrets.js";

const MAX_LENGTH = limits.brainNameLength;

const faults: [(name: string) => boolean, string][] = [
  [(name) => [...name].length > MAX_LENGTH, `is longer than ${MAX_LENGTH} characters`],
  [(name) => redact(name).count > 0, "looks like a secret"],
  [
    (name) => /[^\p{L}\p{M}\p{N} _.-]|\p{Default_Ignorable_Code_Point}/u.test(name),
    'may hold only letters, digits, spaces, "-", "_" and "."',
  ],
  [(name) => !/[\p{L}\p{N}]/u.test(name), "needs a letter or a digit"],
  [(name) => /^[.-]|\.$/.test(name), 'cannot start with "." or "-", or end with "."'],
  [(name) => safeName(name) !== name, "is not one that every system allows for a folder"],
];

/** Checks the name of a new brain, which is also that of its folder. */
export function brainName(given: string): string {
  const name = given.normalize("NFC");
  const fault = faults.find(([applies]) => applies(name));
  if (!fault) return name;
  throw new AcervoError(
    "invalid_input",
    `The brain's name ${fault[1]}.`,
    'Use a short name such as acme or "Client work".',
  );
}
