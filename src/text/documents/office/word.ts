import { hex } from "dingbat-to-unicode";
import { RAISED } from "../html-clean.js";
import { linearEquation } from "./equations.js";
import { commentSign, type Mending } from "./mending.js";
import {
  all,
  child,
  escapeXml,
  insertFirst,
  type Parts,
  remove,
  replace,
  textContent,
  type XmlDocument,
  type XmlElement,
} from "./parts.js";
import { marginParagraphs } from "./word-margins.js";

const STORIES = /^word\/(document\d*|footnotes|endnotes|header\d*|footer\d*)\.xml$/i;

const words = (text: string) => `<w:t xml:space="preserve">${escapeXml(text)}</w:t>`;
const textIn = (element: XmlElement | undefined) => all("w:t", element).map(textContent).join("");
const settingOf = (parent: XmlElement | undefined, name: string) =>
  child(parent, name)?.attribs["w:val"];

/** Finds a run's property: its own, or else that of its style or its paragraph's. */
function propertyFinder(parts: Parts) {
  const styles = new Map(
    all("w:style", parts.xml("word/styles.xml")).map((one) => [one.attribs["w:styleId"], one]),
  );
  function inStyle(id: string | undefined, name: string, depth = 0): XmlElement | undefined {
    const style = id === undefined || depth > 20 ? undefined : styles.get(id);
    if (!style) return undefined;
    const own = child(child(style, "w:rPr"), name);
    return own ?? inStyle(settingOf(style, "w:basedOn"), name, depth + 1);
  }
  return (run: XmlElement, paragraphStyle: string | undefined, name: string) => {
    const own = child(run, "w:rPr");
    const found =
      child(own, name) ??
      inStyle(settingOf(own, "w:rStyle"), name) ??
      inStyle(paragraphStyle, name);
    return found && (found.attribs["w:val"] ?? "true");
  };
}

function mendRuns(root: XmlDocument, find: ReturnType<typeof propertyFinder>, mending: Mending) {
  const seen = new Set<XmlElement>();
  // A text box's paragraphs come after the one that holds them, and their style counts.
  for (const paragraph of all("w:p", root).reverse()) {
    const style = settingOf(child(paragraph, "w:pPr"), "w:pStyle");
    let wasRaised = false;
    for (const run of all("w:r", paragraph).filter((one) => !seen.has(one))) {
      seen.add(run);
      const first = child(run, "w:t");
      if (!first) continue;
      if (/^(true|1|on)$/.test(find(run, style, "w:vanish") ?? "")) {
        if (textIn(run).trim()) mending.leftOut.add("hidden text");
        remove(run);
        continue;
      }
      const isRaised = find(run, style, "w:vertAlign") === "superscript";
      const text = textContent(first);
      if (isRaised && !wasRaised && /^[-−+]$/.test(text.trim())) insertFirst(first, "^");
      else if (isRaised !== wasRaised && RAISED.test(text)) {
        replace(first, words(`${isRaised ? "^" : " "}${text}`));
      }
      wasRaised = isRaised;
    }
  }
}

function symbolOf({ attribs }: XmlElement): string | undefined {
  const [font = "", code = ""] = [attribs["w:font"], attribs["w:char"]];
  const known = hex(font, code) ?? hex(font, code.replace(/^F0/i, ""));
  if (known || !/^[0-9a-d][\da-f]{3}$/i.test(code)) return known?.string;
  return String.fromCharCode(Number.parseInt(code, 16));
}

function commentsOf(parts: Parts): Map<string | undefined, string> {
  return new Map(
    all("w:comment", parts.xml("word/comments.xml")).map((comment) => {
      const author = comment.attribs["w:author"];
      const text = all("w:p", comment).map(textIn).join(" ");
      return [comment.attribs["w:id"], `Comment${author ? ` by ${author}` : ""}: ${text}`];
    }),
  );
}

export function mendWord(parts: Parts, mending: Mending): void {
  const find = propertyFinder(parts);
  const comments = commentsOf(parts);
  for (const name of parts.named(STORIES)) {
    parts.edit(name, (root) => {
      for (const ruby of all("w:ruby", root)) {
        replace(ruby, words(textIn(child(ruby, "w:rubyBase"))));
        mending.leftOut.add("phonetic guides");
      }
      for (const hyphen of all("w:noBreakHyphen", root)) replace(hyphen, words("-"));
      for (const symbol of all("w:sym", root)) {
        const known = symbolOf(symbol);
        if (!known) mending.leftOut.add("symbols of an unknown font");
        replace(symbol, words(known ?? "\ufffd"));
      }
      for (const kind of ["m:oMathPara", "m:oMath"]) {
        for (const equation of all(kind, root)) {
          const run = `<w:r>${words(linearEquation(equation))}</w:r>`;
          const isAlone = /^w:(body|tc)$/.test(
            String(equation.parent && "name" in equation.parent && equation.parent.name),
          );
          replace(equation, isAlone ? `<w:p>${run}</w:p>` : run);
        }
      }
      mendRuns(root, find, mending);
      for (const mark of all("w:commentReference", root)) {
        const comment = comments.get(mark.attribs["w:id"]);
        if (comment) replace(mark, words(commentSign(mending, comment)));
      }
      if (all("w:delText", root).length > 0) mending.leftOut.add("tracked deletions");
      if (all("w:altChunk", root).length + all("w:object", root).length > 0) {
        mending.leftOut.add("embedded objects");
      }
    });
  }
  mending.closing = marginParagraphs(parts);
}
