import { type Command, Option } from "commander";
import { fieldOf, type Shape } from "../../calls/sdk/schemas.js";
import { decimal, fraction, keyAndValue, repeated, wholeNumber } from "./values.js";

type Parser = (value: string, earlier: never) => unknown;

/** Each field's help, after the name of its value: `"<date> when it occurred"`. */
export type Wording = Record<string, string | [help: string, parse: Parser]>;

const parsers: Record<string, Parser> = {
  array: repeated,
  integer: wholeNumber,
  number: decimal,
  object: keyAndValue,
};

/**
 * An option for each field of an input. `--min-confidence` sets `minConfidence`, and each `--tag`
 * adds to `tags`. A field with no wording here has its schema's description.
 */
export function withFields(command: Command, shape: Shape, wording: Wording): Command {
  for (const name of Object.keys({ ...wording, ...shape })) {
    if (!shape[name]) continue;
    const { type, description = "" } = fieldOf(shape[name]);
    const worded = wording[name] ?? description;
    const [text, parse] = typeof worded === "string" ? [worded] : worded;
    const one = type === "array" ? name.replace(/ies$/, "y").replace(/s$/, "") : name;
    const flag = one.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const [, value = `<${flag}>`, help] = /^(?:(<\S+>) )?(.*)/.exec(text) ?? [];
    const option = new Option(type === "boolean" ? `--${flag}` : `--${flag} ${value}`, help);
    option.attributeName = () => name;
    const parser = parse ?? (value === "<0..1>" ? fraction : parsers[type]);
    command.addOption(parser ? option.argParser(parser as (value: string) => unknown) : option);
  }
  return command;
}
