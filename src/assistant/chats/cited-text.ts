const TYPE =
  "(?:memory|fact|lesson|run|step|action|task|proposal|note|article|conversation|msg|file):";
/** A file's path may hold spaces, and brackets of its own. */
const BRACKETED = String.raw`\[(${TYPE}(?:[^\[\]\n]|\[[^\[\]\n]{0,80}\]){1,500})\]`;
const BARE = String.raw`${TYPE}(?!//)[^\s()\[\]]{4,700}\w`;
const CITED = new RegExp(String.raw` ?(?:${BRACKETED}|\((${BARE})\)|\b(${BARE}))`, "g");

/** A finished or partial reply with each ref that it cites, and the space before it, replaced. */
export const replaceCitations = (text: string, replace: (ref: string) => string) =>
  text.replace(CITED, (_, bracketed, enclosed, bare) => replace(bracketed ?? enclosed ?? bare));
