import { mapStrings } from "./map-strings.js";

// "- buy milk" is text, yet commander takes all that starts with a dash for an option.
// No real argument can hold a NUL, so one in front carries such text safely past it.

export const markDashedText = (argument: string) =>
  /^-[^=\s]*\s/.test(argument) ? `\0${argument}` : argument;

export const unmarkDashedText = <T>(value: T): T =>
  mapStrings(value, (text) => (text.startsWith("\0-") ? text.slice(1) : text));
