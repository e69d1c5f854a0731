import { posix } from "node:path";
import { fingerprintOf } from "../../core/items/gist.js";
import { transcript } from "../../core/items/messages.js";
import { idForPath, idOf, isGeneratedId } from "../../core/items/refs.js";
import { isMarkdown } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { digest } from "../../text/digest.js";
import { slugify } from "../../text/file-names.js";
import { countLines } from "../../text/line-count.js";
import { findSecrets, redact, type Secret } from "../../text/secrets/secrets.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import {
  type BrainFile,
  isText,
  mapFields,
  mapTexts,
  parseFile,
  rewriteText,
  withId,
} from "./file-fields.js";
import {
  answerFor,
  type FoundSecret,
  type SecretChoices,
  type SecretPlace,
} from "./secret-choices.js";

const REDACTED = "[redacted]";
const CONTEXT_LENGTH = 40;
/** Fields that repeat a part of a text, in which a secret may stand without what gave it away. */
const EXCERPTS = /^(title|quote)$/i;
/** Where YAML would take the mark for a list. */
const BARE_MARK = /^([ \t]*(?:- |(?:- )?[\w.-][\w .-]{0,99}: ))(\[redacted\].*)$/gm;

function quoteMarks(text: string): string {
  const { body } = parseMarkdown(text);
  const head = text.slice(0, text.length - body.length);
  return head.replace(BARE_MARK, (_, lead, rest) => lead + JSON.stringify(rest.trim())) + body;
}

const idFor = (value: string) => digest(value).slice(0, 10);

/** The secrets that do not start inside another. A known key outranks a guess at the same place. */
function secretsIn(text: string): (Secret & { value: string })[] {
  const all = findSecrets(text);
  const keys = all.filter(({ guess }) => !guess);
  const merged: Secret[] = [];
  for (const secret of all) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push({ ...secret });
  }
  return merged.map(({ start, end }) => {
    const guess = !keys.some((key) => key.start < end && start < key.end);
    return { start, end, guess, value: text.slice(start, end) };
  });
}

/** A value in front matter reads otherwise than it is written, if it is quoted or folded. */
function secretsInFields(text: string) {
  const found: ReturnType<typeof secretsIn> = [];
  mapTexts(parseMarkdown(text).data, (value) => {
    found.push(...secretsIn(value));
    return value;
  });
  return found;
}

/** Only a value that is unlike any word is looked for where nothing marks it as a secret. */
function without(values: Iterable<string>, text: string): string {
  const distinct = [...values].filter((value) => value.length >= 8 && /\P{L}/u.test(value));
  return distinct.reduce((rest, value) => rest.replaceAll(value, REDACTED), text);
}

/** The texts of a file that evidence can cite. */
function citable(file: BrainFile): string[] {
  const parsed = parseFile(file);
  if (!parsed) return [];
  const { item, messages } = parsed;
  return messages ? [transcript(messages), ...messages.map(({ text }) => text)] : [item.text];
}

/** A value in a quote that the quote's source shows to be a secret. */
export type QuotedSecret = Pick<FoundSecret, "value" | "guess"> & { quote: string };

/**
 * Takes secrets out of the files that leave in an export or a push, but for those that the person
 * keeps. Every file is scanned before any is filtered, since one may quote or cite another.
 */
export class SecretFilter {
  readonly #choices: SecretChoices;
  readonly #found = new Map<string, FoundSecret>();
  /** The values that go. */
  readonly #values = new Set<string>();
  /** The fingerprint that each redacted text had, with the one that it gets. */
  readonly #fingerprints = new Map<string, string>();

  readonly #renamed = new Map<string, string>();
  /** What each quote becomes that has a secret of its source. */
  readonly #quotes = new Map<string, string>();

  constructor(choices: SecretChoices = {}) {
    this.#choices = choices;
  }

  get found(): FoundSecret[] {
    return [...this.#found.values()];
  }

  scan(file: BrainFile, quoted: QuotedSecret[]): void {
    for (const { quote, value } of quoted.filter(({ value, guess }) => this.#goes(value, guess))) {
      this.#quotes.set(quote, (this.#quotes.get(quote) ?? quote).replaceAll(value, REDACTED));
    }
    const text = isText(file) ? decodeText(file.bytes) : "";
    const written = secretsIn(text);
    const values = new Set(written.map(({ value }) => value));
    const inFields = isMarkdown(file.path) ? secretsInFields(text) : [];
    const unwritten = [...inFields, ...quoted].filter(({ value }) => !values.has(value));
    if (written.length + unwritten.length === 0) return;
    const path = this.#pathOf(file, () => true);
    for (const secret of unwritten) this.#note(secret, secret.value, { path, line: 1 });
    let [line, counted] = [1, 0];
    for (const secret of written) {
      const { start, end, value } = secret;
      line += countLines(text, counted, start);
      counted = start;
      const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start).replace(/^.*\n/s, "");
      const after = text.slice(end, end + CONTEXT_LENGTH).replace(/\n.*/s, "");
      this.#note(secret, (before + value + after).trim(), { path, line });
    }
    const renamed = this.#pathOf(file, (value) => this.#values.has(value));
    this.#renamed.set(file.path, renamed);
    const now = citable({ ...file, bytes: this.#bytesOf(file) });
    for (const [index, was] of citable(file).entries()) {
      const is = now[index] ?? was;
      if (is !== was) this.#fingerprints.set(fingerprintOf(was), fingerprintOf(is));
    }
  }

  /** Where a scanned file goes in the copy. */
  pathFor(path: string): string {
    return this.#renamed.get(path) ?? path;
  }

  filter(file: BrainFile): BrainFile {
    const copy = { path: this.pathFor(file.path), bytes: this.#bytesOf(file) };
    const ref = copy.path === file.path ? undefined : parseFile(file)?.item.ref;
    if (ref === undefined || parseFile(copy)?.item.ref === ref) return copy;
    return { ...copy, bytes: withId(copy, idOf(ref)) };
  }

  #note({ value, guess }: Pick<FoundSecret, "value" | "guess">, context: string, at: SecretPlace) {
    const id = idFor(value);
    const secret = this.#found.get(id) ?? { id, value, guess, context, places: [] };
    secret.places.push(at);
    this.#found.set(id, secret);
    if (this.#goes(value, guess)) this.#values.add(value);
  }

  #goes(value: string, guess: boolean): boolean {
    return answerFor({ id: idFor(value), guess }, this.#choices) !== "keep";
  }

  /** A file is named after its title, and so after a secret in that. */
  #pathOf(file: BrainFile, isMeant: (value: string) => boolean): string {
    const item = parseFile(file)?.item;
    const { dir, name, ext } = posix.parse(file.path);
    if (!item) return file.path;
    const held = secretsIn(`${item.title}\n${item.text}`).filter(({ value }) => isMeant(value));
    // A long name is cut short, perhaps within the secret.
    const starts = held.map(({ value }) => slugify(value).slice(0, 4));
    const slug = `-${slugify(name)}`;
    const cuts = starts.map((start) => slug.indexOf(`-${start}`)).filter((at) => at >= 0);
    const isTitled = slug.startsWith(`-${slugify(item.title).slice(0, 20)}`);
    if (cuts.length === 0 || !isTitled) return file.path;
    const id = isGeneratedId(idOf(item.ref)) ? idOf(item.ref) : idForPath(item.ref);
    const stem = `${slug.slice(0, Math.min(...cuts))}-redacted-${id}`.slice(1);
    return `${dir}/${stem}${ext}`;
  }

  #redact(text: string): string {
    const going = secretsIn(text).filter(({ value, guess }) => this.#goes(value, guess));
    if (going.length === 0) return text;
    const kept = going.map(({ start }, index) => text.slice(going[index - 1]?.end ?? 0, start));
    const marked = [...kept, text.slice(going.at(-1)?.end)].join(REDACTED);
    // Taking one out can bare a key that was written right against it.
    const whole = redact(marked, { keepGuesses: true }).text;
    return without(new Set(going.map(({ value }) => value)), whole);
  }

  #field(value: string, key: string): string {
    if (key === "fingerprint") return this.#fingerprints.get(value) ?? value;
    if (!EXCERPTS.test(key)) return this.#redact(value);
    const excerpt = this.#redact(this.#quotes.get(value.trim()) ?? value);
    return this.#values.has(value) ? REDACTED : without(this.#values, excerpt);
  }

  #bytesOf(file: BrainFile): Uint8Array {
    if (!isText(file)) return file.bytes;
    if (!isMarkdown(file.path)) return rewriteText(file.bytes, (text) => this.#redact(text));
    return rewriteText(file.bytes, (text) => {
      // Values are redacted as values first, so that their quoting stays whole.
      const field = (value: string, key: string) => this.#field(value, key);
      const edited = mapFields(text, (value, key) => mapTexts(value, field, key)) ?? text;
      const whole = this.#redact(edited);
      return whole === edited ? whole : quoteMarks(whole);
    });
  }
}
