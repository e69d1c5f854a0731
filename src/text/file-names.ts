import { AcervoError } from "../errors.js";
import { limits } from "../limits.js";

const SLUG_CHARACTERS = 60;
const SLUG_BYTES = 120;
const NAME_BYTES = 200;

// Windows takes these for devices, whatever extension follows.
const RESERVED = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))/i;

/** Names or paths with one key are the same on the usual disks of macOS and Windows. */
export const nameKey = (name: string) => name.normalize("NFC").toLowerCase();

/** A file name's stem for a title. Different titles can share one, so callers must check. */
export function slugify(title: string): string {
  const plain = title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’\p{Default_Ignorable_Code_Point}]/gu, "")
    .normalize("NFC");
  const whole = plain.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,200}/gu)?.join("-") ?? "untitled";
  let slug = cut(whole, SLUG_BYTES, SLUG_CHARACTERS);
  const lastHyphen = slug.lastIndexOf("-");
  const endsMidWord = slug !== whole && whole[slug.length] !== "-";
  if (endsMidWord && lastHyphen > slug.length / 2) slug = slug.slice(0, lastHyphen);
  return slug.replace(RESERVED, "$&-file");
}

/** One path segment, as close to `name` as Windows, macOS and Linux all allow, and not hidden. */
export function safeName(name: string): string {
  const legal = name
    .replace(/[\p{Bidi_Control}\ufeff]/gu, "")
    .replace(/\p{Cc}|[\u2028\u2029]/gu, " ")
    .replace(/[<>:"/\\|?*\p{Cs}\p{Noncharacter_Code_Point}]/gu, "-")
    .normalize("NFC");
  const visible = trimEnd(legal).trimStart().replace(/^\.+/, "_").replace(RESERVED, "$&_");
  if (Buffer.byteLength(visible) <= NAME_BYTES) return visible || "untitled";
  const extension = /\.[^.\s]{1,16}$/.exec(visible)?.[0] ?? "";
  const stem = visible.slice(0, visible.length - extension.length);
  return safeName(trimEnd(cut(stem, NAME_BYTES - Buffer.byteLength(extension))) + extension);
}

const folderFaults: [RegExp, string][] = [
  [/\p{Cc}/u, "holds a control character"],
  [/^[\s/]*[a-z]:/i, "starts with a drive letter"],
  [/(?:^|\/)\s*\.\.?\s*(?:\/|$)/, 'has "." or ".." as a level'],
  [/[*?]/, "holds a pattern character (* or ?)"],
];

/** Checks a user's relative folder path and joins its levels with "/". `what` names it in errors. */
export function safeFolder(path: string, what: string): string {
  const refuse = (cause: string) => {
    const hint = "Use a short path of plain folder names, such as work/clients/acme.";
    return new AcervoError("invalid_input", `The ${what} ${cause}.`, hint);
  };
  const { categoryBytes, categoryLevels } = limits;
  if (Buffer.byteLength(path) > categoryBytes)
    throw refuse(`is longer than ${categoryBytes} bytes`);
  const slashed = path.replaceAll("\\", "/");
  for (const [pattern, cause] of folderFaults) {
    if (pattern.test(slashed)) throw refuse(`"${path.replace(/\p{Cc}/gu, "\ufffd")}" ${cause}`);
  }
  const levels = slashed.split("/").filter((level) => level.trim() !== "");
  if (levels.length > categoryLevels) throw refuse(`has more than ${categoryLevels} levels`);
  return levels.map(safeName).join("/");
}

/** Windows drops the dots and spaces that end a name. */
function trimEnd(name: string): string {
  let end = name.length;
  while (/[.\s]/.test(name.charAt(end - 1))) end--;
  return name.slice(0, end);
}

function cut(text: string, bytes: number, characters = bytes): string {
  let kept = "";
  for (const character of text) {
    const longer = kept + character;
    if (longer.length > characters || Buffer.byteLength(longer) > bytes) break;
    kept = longer;
  }
  return kept;
}
