const codes = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

type Style = Record<keyof typeof codes, (text: string) => string>;

export function hasColour(stream: "stdout" | "stderr"): boolean {
  return Boolean(process[stream].isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

export function styleFor(stream: "stdout" | "stderr"): Style {
  const painters = Object.entries(codes).map(([name, [on, off]]) => [
    name,
    (text: string) => (text && hasColour(stream) ? `\x1b[${on}m${text}\x1b[${off}m` : text),
  ]);
  return Object.fromEntries(painters) as Style;
}

export const style = styleFor("stdout");

// biome-ignore lint/suspicious/noControlCharactersInRegex: the codes above
export const visibleLength = (text: string) => text.replace(/\x1b\[\d+m/g, "").length;
