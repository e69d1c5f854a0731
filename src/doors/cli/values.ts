import { InvalidArgumentError } from "commander";
import { AcervoError } from "../../errors.js";

export const invalid = (message: string, hint: string) =>
  new AcervoError("invalid_input", message, hint);

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

/** For names that hold no comma: `--type a,b` means `--type a --type b`. */
export const commaList = (value: string, earlier: string[] = []) => [
  ...earlier,
  ...value.split(",").map((entry) => entry.trim()),
];

const wholeNumberFrom = (least: number) => (value: string) => {
  const number = Number(value);
  if (/^\d+$/.test(value) && Number.isSafeInteger(number) && number >= least) return number;
  throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
};

export const wholeNumber = wholeNumberFrom(1);
export const wholeNumberOrZero = wholeNumberFrom(0);

const DECIMAL = /^(\d+(\.\d*)?|\.\d+)$/;

export function decimal(value: string): number {
  if (DECIMAL.test(value)) return Number(value);
  throw new InvalidArgumentError("It must be a number, such as 2 or 0.5.");
}

export function fraction(value: string): number {
  if (DECIMAL.test(value) && Number(value) <= 1) return Number(value);
  throw new InvalidArgumentError("It must be a number from 0 to 1, such as 0.8.");
}

export function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw invalid(
      `${source} is not valid JSON.`,
      "Put keys and text in double quotes, and close every bracket.",
    );
  }
}

/** A value that may be given in several ways, of which at most one may be used. */
export function oneWay<T>(what: string, ...given: (T | undefined)[]): T | undefined {
  const [value, another] = given.filter((entry) => entry !== undefined);
  if (another !== undefined) throw invalid(`${what} was given twice.`, "Give it in one way only.");
  return value;
}

export function required<T>(value: T | undefined, what: string, example: string): T {
  if (value === undefined) throw invalid(`${what} is missing.`, `For example: ${example}`);
  return value;
}

/** `key=value` gives a text. For numbers and booleans, give an object in JSON. */
export function keyAndValue(given: string, earlier: object = {}): object {
  const [, key, value] = /^([^={]+)=(.*)$/s.exec(given) ?? [];
  try {
    return {
      ...earlier,
      ...(key ? { [key]: value } : JSON.parse(/^\s*\{.*/s.exec(given)?.[0] ?? "")),
    };
  } catch {
    throw new InvalidArgumentError(
      "Give key=value, or an object in quotes, such as '{\"seats\":3}'.",
    );
  }
}
