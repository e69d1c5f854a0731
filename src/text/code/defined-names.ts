/** Bounds the work of the patterns. A definition gives its name early in its line. */
const LONGEST_LINE = 160;

const NAME = String.raw`([\p{L}_$][\p{L}\p{N}_$]*)`;
const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\(\w+\))?|public|private|protected|internal|static|abstract|final|sealed|partial|async|unsafe|const|typedef|data|open|override|local) ){0,4}`;
const KEYWORD = String.raw`(?:def|defp|defmodule|class|function\*?|fn|fun|func|struct|enum|trait|interface|type|module|namespace|record|union|protocol|macro_rules!|#define)`;

/** Patterns for single lines need no parser, and work in languages that have no grammar here. */
const DEFINITIONS = [
  // class Lock, func (l *Lock) Open, def self.open
  String.raw`^\s*${MODIFIERS}${KEYWORD} (?:\([^()]*\) )?(?:self\.)?${NAME}(?: ?[(<:={;[?!]|$| (?:extends|implements|struct|interface|func|do)\b| \d)`,
  // export const limit = 5
  String.raw`^(?:export |pub )?(?:const|let|var|static) ${NAME} ?[:=](?! require\()`,
  // lock.open = function, open: async () =>
  String.raw`^\s*(?:const |let |(?:[\w$]+\.){1,3})?${NAME} ?[:=] (?:async )?(?:function\b|\([^()]*\) => \{)`,
  // public void open(
  String.raw`^\s*(?:public|private|protected|internal|static) [^=(]*? ?\b${NAME}\(`,
  // int lock_open(, void Lock::open(
  String.raw`^\w[\w:<>*& ]*[ *&:]${NAME}\([^;]*$`,
  // async open(key) {
  String.raw`^\s+(?:async |get |set )?(?!(?:if|for|while|switch|catch|function|constructor)\b)${NAME}\([^()"']*\)(?:: [^={]+)? \{$`,
].map((pattern) => new RegExp(pattern, "u"));

/** The functions, types and top-level constants that a stretch of code defines, in order. */
export function definedNames(code: string): string[] {
  const names = new Set<string>();
  for (const whole of code.split("\n")) {
    const line = whole.slice(0, LONGEST_LINE).trimEnd().replace(/^\s+/, " ");
    for (const pattern of DEFINITIONS) {
      const name = pattern.exec(line)?.[1];
      if (name === undefined) continue;
      names.add(name);
      break;
    }
  }
  return [...names];
}
