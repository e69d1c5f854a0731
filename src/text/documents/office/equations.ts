import { child, childrenOf, textContent, type XmlElement } from "./parts.js";

const grouped = (text: string) =>
  /^(?:[\d.,]+|\p{L}+|.|\([^()]*\))$/u.test(text) ? text : `(${text})`;
const attached = (mark: string, text: string) => (text ? mark + grouped(text) : "");

/** An equation of Office on one line, as in x^2+(a+b)/2. */
export function linearEquation(node: XmlElement | undefined): string {
  if (!node || node.name.endsWith("Pr") || node.name === "w:del") return "";
  const part = (name: string) => linearEquation(child(node, `m:${name}`));
  const parts = (name: string) =>
    childrenOf(node)
      .filter((one) => one.name === `m:${name}`)
      .map(linearEquation);
  const sign = (name: string, usual: string) =>
    child(child(node, `${node.name}Pr`), `m:${name}`)?.attribs["m:val"] ?? usual;
  const scripts = () => attached("_", part("sub")) + attached("^", part("sup"));
  switch (node.name) {
    case "m:t":
    case "w:t":
      return textContent(node).replace(/[\u2061-\u2064]/g, "");
    case "m:f":
      return `${grouped(part("num"))}/${grouped(part("den"))}`;
    case "m:sSup":
    case "m:sSub":
    case "m:sSubSup":
      return grouped(part("e")) + scripts();
    case "m:sPre":
      return `${scripts()} ${part("e")}`;
    case "m:rad":
      return part("deg") ? `${grouped(part("e"))}^(1/${part("deg")})` : `√${grouped(part("e"))}`;
    case "m:d":
      return sign("begChr", "(") + parts("e").join(sign("sepChr", "|")) + sign("endChr", ")");
    case "m:nary":
      return `${sign("chr", "∫")}${scripts()} ${part("e")}`;
    case "m:func":
      return `${part("fName")} ${grouped(part("e"))}`;
    case "m:limLow":
      return part("e") + attached("_", part("lim"));
    case "m:limUpp":
      return part("e") + attached("^", part("lim"));
    case "m:acc":
      return part("e") + sign("chr", "\u0302");
    case "m:m":
      return `[${parts("mr").join("; ")}]`;
    case "m:mr":
      return parts("e").join(", ");
    case "m:eqArr":
      return parts("e").join("; ");
    case "m:oMathPara":
      return parts("oMath").join("; ");
    default:
      return childrenOf(node).map(linearEquation).join("");
  }
}
