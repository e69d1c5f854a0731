/** How many line ends `text` holds from `start` up to `end`. */
export function countLines(text: string, start: number, end: number): number {
  // The slice keeps the search from running on to the end of a long line.
  const part = text.slice(start, end);
  let count = 0;
  for (let at = part.indexOf("\n"); at >= 0; at = part.indexOf("\n", at + 1)) count++;
  return count;
}
