import { fold } from "../text/fold.js";

/** Wildcard matching that backs up only to the last star, so its time is at most a product. */
function matches(
  pattern: string[],
  parts: string[],
  star: string,
  fits: (wanted: string, part: string) => boolean,
): boolean {
  let next = 0;
  let lastStar = -1;
  let resume = 0;
  for (let at = 0; at < parts.length; ) {
    const wanted = pattern[next];
    if (wanted === star) {
      lastStar = next++;
      resume = at;
    } else if (wanted !== undefined && fits(wanted, parts[at] ?? "")) {
      next++;
      at++;
    } else if (lastStar >= 0) {
      next = lastStar + 1;
      at = ++resume;
    } else return false;
  }
  return pattern.slice(next).every((wanted) => wanted === star);
}

const folders = (path: string) => fold(path).split(/[/\\]/).filter(Boolean);

const nameFits = (pattern: string, name: string) =>
  matches([...pattern], [...name], "*", (wanted, letter) => wanted === "?" || wanted === letter);

/** `**` stands for any number of folders, or none. A plain folder includes those below it. */
export function categoryMatcher(glob: string): (category: string) => boolean {
  const pattern = folders(/[*?]/.test(glob) ? glob : `${glob}/**`);
  return (category) => matches(pattern, folders(category), "**", nameFits);
}
