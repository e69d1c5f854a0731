import { RAISED } from "../html-clean.js";
import type { Mending } from "./mending.js";

const TOKEN = /\\([a-z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+/gis;

const LEFT_OUT = new Map([
  ["annotation", "comments"],
  ["mmath", "equations"],
  ["object", "embedded objects"],
  ...["header", "headerr", "footer", "footerr"].map(
    (word) => [word, "page headers and footers"] as const,
  ),
]);

/** Drops hidden text, and marks superscripts. */
export function mendRtf(bytes: Uint8Array, { leftOut }: Mending): Uint8Array {
  const outer: (typeof state)[] = [];
  let state = { isHidden: false, isRaised: false };
  let wasRaised = false;
  function shown(token: string): string {
    if (state.isHidden) {
      if (token.trim()) leftOut.add("hidden text");
      return "";
    }
    if (/^[\r\n]+$/.test(token)) return token;
    const needsMark = state.isRaised && !wasRaised && RAISED.test(token.trimStart());
    wasRaised = state.isRaised;
    return needsMark ? `^${token}` : token;
  }
  function mend(token: string, word?: string, value?: string): string {
    if (token === "{") outer.push({ ...state });
    else if (token === "}") state = outer.pop() ?? state;
    else if (word === undefined ? token !== "\\*" : word === "u") return shown(token);
    else if (word === "v") state.isHidden = value !== "0";
    else if (word === "plain") state = { isHidden: false, isRaised: false };
    else if (/^(super|sub|nosupersub)$/.test(word ?? "")) state.isRaised = word === "super";
    const missed = LEFT_OUT.get(word ?? "");
    if (missed) leftOut.add(missed);
    return token;
  }
  return Buffer.from(Buffer.from(bytes).toString("latin1").replace(TOKEN, mend), "latin1");
}
