import {
  isAlias,
  isMap,
  isScalar,
  Lexer,
  type ParsedNode,
  Parser,
  parseDocument,
  type YAMLMap,
} from "yaml";
import { isNull } from "./simple.js";

export type Fields = Record<string, unknown>;

type YamlReading =
  | { data: Fields; map: YAMLMap.Parsed | undefined; fault?: undefined }
  | { fault: string; offset: number };

const MAX_CHARACTERS = 1_000_000;
const MAX_DEPTH = 200;
const MAX_ALIASED_CHARACTERS = 100_000;

class Fault extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Reads a YAML map, with every scalar as the text that was written and nulls left out. */
export function readYaml(source: string): YamlReading {
  if (source.length > MAX_CHARACTERS) {
    return { fault: `it is longer than ${MAX_CHARACTERS} characters`, offset: 0 };
  }
  const marker = source.search(/^(?:<{7}|>{7})(?: |$)|^={7}$/m);
  if (marker >= 0) return { fault: "it holds git conflict markers", offset: marker };
  try {
    checkDepth(source);
    // The library's own check for repeated keys takes quadratic time.
    const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false };
    const { contents, errors } = parseDocument(source, options);
    const [error] = errors;
    if (error?.code === "BLOCK_AS_IMPLICIT_KEY") {
      return { fault: 'a value that holds ": " needs quotes', offset: error.pos[0] };
    }
    if (error) return { fault: error.message.slice(0, 200), offset: error.pos[0] };
    if (contents === null) return { data: {}, map: undefined };
    if (isMap(contents)) return { data: new ValueReader().fields(contents), map: contents };
    return { fault: 'it is not a map of "key: value" lines', offset: contents.range[0] };
  } catch (error) {
    if (error instanceof Fault) return { fault: error.message, offset: error.offset };
    return { fault: error instanceof Error ? error.message : String(error), offset: 0 };
  }
}

/**
 * The library recurses into nested values. Catching the overflow is not enough: V8 aborts the
 * process if the stack runs out while it compiles a regular expression.
 */
function checkDepth(source: string): void {
  const mayBeDeep = source.split(/[[{]|[-?:]\s/, MAX_DEPTH).length === MAX_DEPTH;
  if (!mayBeDeep) return;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) throw new Fault("it is nested too deeply", parser.offset);
  }
}

class ValueReader {
  private readonly anchors = new Map<string, { value: unknown; size: number }>();
  private aliasedCharacters = 0;

  fields(map: YAMLMap.Parsed): Fields {
    const fields: Fields = {};
    const seen = new Set<string>();
    for (const pair of map.items) {
      // A template's `{{date}}` is a map whose key is a map. It holds nothing to read.
      if (!isScalar(pair.key)) continue;
      const key = String(pair.key.value ?? "");
      if (seen.has(key)) {
        throw new Fault(`the key ${JSON.stringify(key.slice(0, 60))} repeats`, pair.key.range[0]);
      }
      seen.add(key);
      const value = this.value(pair.value);
      if (value !== undefined && key !== "__proto__") fields[key] = value;
    }
    return fields;
  }

  private value(node: ParsedNode | null): unknown {
    if (node === null) return undefined;
    if (isAlias(node)) return this.aliased(node.source, node.range[0]);
    const before = this.aliasedCharacters;
    let value: unknown;
    if (isScalar(node)) {
      const text = String(node.value ?? "");
      value = node.type === "PLAIN" && isNull(text) ? undefined : text;
    } else if (isMap(node)) {
      value = this.fields(node);
    } else {
      value = node.items.map((item) => this.value(item)).filter((item) => item !== undefined);
    }
    if (node.anchor) {
      const size = node.range[1] - node.range[0] + this.aliasedCharacters - before;
      this.anchors.set(node.anchor, { value, size });
    }
    return value;
  }

  private aliased(name: string, offset: number): unknown {
    const anchor = this.anchors.get(name);
    if (!anchor) throw new Fault('a value that starts with "*" needs quotes or an anchor', offset);
    this.aliasedCharacters += anchor.size;
    if (this.aliasedCharacters > MAX_ALIASED_CHARACTERS) {
      throw new Fault("its aliases expand too far", offset);
    }
    return anchor.value;
  }
}
