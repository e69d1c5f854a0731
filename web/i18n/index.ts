export { useFormat } from "./format.js";
export { defineMessages, plural, useMessages } from "./messages.js";
export { useWords } from "./words.js";
