import { createHash, randomBytes } from "node:crypto";

/** Lower-case Crockford base 32, which has no letters that look like digits. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
/** 50 bits: two copies of 100,000 records each merge with one chance in 100,000 of a clash. */
const ID_LENGTH = 10;

function encode(bytes: Uint8Array): string {
  // A letter comes first, so that no YAML reader or spreadsheet takes an id for a number.
  const pick = (byte: number, index: number) =>
    ALPHABET[index === 0 ? 10 + (byte % 22) : byte % 32];
  return Array.from(bytes.subarray(0, ID_LENGTH), pick).join("");
}

export const newId = () => encode(randomBytes(ID_LENGTH));

/** The id of a file that declares none. */
export const idForPath = (path: string) => encode(createHash("sha256").update(path).digest());

export const isGeneratedId = (text: string) => /^[a-z][a-z\d]{9}$/.test(text);

export const isId = (text: string) => /^[\w-]{1,64}$/.test(text);

const refTypes =
  /^(memory|fact|lesson|run|step|action|task|proposal|note|article|conversation|msg|file|person|project):/i;

/** Splits `type:id`. The type is absent when the text names none that Acervo knows. */
export function splitRef(ref: string): { type?: string; id: string } {
  const type = refTypes.exec(ref)?.[1];
  return type ? { type: type.toLowerCase(), id: ref.slice(type.length + 1) } : { id: ref };
}

export const idOf = (ref: string) => splitRef(ref).id;

/** `person:` and `project:` refs are labels, which need not exist. */
export const isLabel = (ref: string) => /^(person|project):./i.test(ref);

/** `Kai` and `person:Kai` are one name. */
export const labelName = (ref: string) => (isLabel(ref) ? idOf(ref) : ref);

export const isUrl = (ref: string) => /^([a-z][a-z\d+.-]*:\/\/|mailto:|urn:)\S+$/i.test(ref);
