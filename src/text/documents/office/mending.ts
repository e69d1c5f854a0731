// The converter passes over some things in silence. Each format's mender writes those into the
// document as plain text before it is converted, and says what cannot be kept.

export interface Mending {
  /** What is left out, as the report's sentence lists it. */
  leftOut: Set<string>;
  /** The text of each comment, which `commentSign` points to by its place here. */
  comments: string[];
  /** Markdown that follows the text. */
  closing: string[];
}

// Noncharacters, which no document's own text holds.
export const SLIDE_SIGN = /^\ufdd0(\d+)$/;
export const slideSign = (number: number) => `\ufdd0${number}`;
export const COMMENT_SIGN = /\ufdd1(\d+)\ufdd1/;
export const commentSign = ({ comments }: Mending, text: string) =>
  `\ufdd1${comments.push(text)}\ufdd1`;

export const leftOutWarnings = (leftOut: Iterable<string>) =>
  [[...leftOut].join(", ")].filter(Boolean).map((list) => `Left out: ${list}.`);
