import { Parser } from "htmlparser2";
import { escapeText } from "../plain-markdown.js";
import type { Parts } from "./parts.js";

const MARGINS = [
  ["Page header", /^word\/header\d*\.xml$/i],
  ["Page footer", /^word\/footer\d*\.xml$/i],
] as const;

const PAGE_FIELD = /^\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b/i;
/** Stands for a page number. XML cannot hold this character. */
const NUMBER = "\0";
/** As in "Page 3 of 9", "p. 3/9" and "- 3 -". */
const NUMBERING =
  /(?:- )?(?:\b(?:page|p[aá]gina|seite|p\.) ?)?\0(?: ?[\p{L}/]{1,4} ?\0)?(?: -)?/giu;
const SPACES = ["tab", "ptab", "br", "cr"];

const localName = (name: string) => name.slice(name.indexOf(":") + 1);

/** The text of a header or footer, a line for each paragraph. */
function textOfPart(xml: string): string {
  let text = "";
  let element = "";
  let inPageField = false;
  function startField(instruction = ""): void {
    if (!PAGE_FIELD.test(instruction)) return;
    text += NUMBER;
    inPageField = true;
  }
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        element = localName(name);
        if (SPACES.includes(element)) text += " ";
        if (element === "noBreakHyphen") text += "-";
        if (element === "fldSimple") startField(attributes["w:instr"]);
        if (attributes["w:fldCharType"] === "end") inPageField = false;
      },
      ontext(piece) {
        if (element === "instrText") startField(piece);
        if (element === "t" && !inPageField) text += piece;
      },
      onclosetag(name) {
        element = "";
        if (localName(name) === "fldSimple") inPageField = false;
        if (localName(name) === "p") text += "\n";
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return text;
}

/** A paragraph for each distinct line of the pages' headers and footers. */
export function marginParagraphs(parts: Parts): string[] {
  const paragraphs = new Set<string>();
  for (const [label, pattern] of MARGINS) {
    for (const name of parts.named(pattern)) {
      const text = textOfPart(parts.text(name)).replace(NUMBERING, " ");
      const lines = text.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
      for (const line of lines.filter((line) => /[\p{L}\p{N}]/u.test(line))) {
        paragraphs.add(`${label}: ${escapeText(line)}`);
      }
    }
  }
  return [...paragraphs];
}
