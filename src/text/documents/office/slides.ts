import { posix } from "node:path";
import { RAISED } from "../html-clean.js";
import { linearEquation } from "./equations.js";
import { type Mending, slideSign } from "./mending.js";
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
} from "./parts.js";

const run = (text: string) => `<a:r><a:t>${escapeXml(text)}</a:t></a:r>`;

function mendText(root: XmlDocument): void {
  // An equation is offered beside a picture of it, which the converter would take.
  for (const choices of all("mc:AlternateContent", root)) {
    const choice = child(choices, "mc:Choice");
    if (!choice || all("a14:m", choice).length === 0) continue;
    for (const equation of all("a14:m", choice)) replace(equation, run(linearEquation(equation)));
    Object.assign(choices, { name: "p:grpSp", children: choice.children });
  }
  let wasRaised = false;
  for (const piece of all("a:r", root)) {
    const text = child(piece, "a:t");
    const isRaised = Number.parseInt(child(piece, "a:rPr")?.attribs.baseline ?? "0", 10) > 0;
    if (text && isRaised && !wasRaised && RAISED.test(textContent(text))) insertFirst(text, "^");
    wasRaised = isRaised;
  }
}

export function mendSlides(parts: Parts, { leftOut }: Mending): void {
  const links = all("Relationship", parts.xml("ppt/_rels/presentation.xml.rels"));
  const targets = new Map(links.map(({ attribs }) => [attribs.Id, attribs.Target ?? ""]));
  parts.edit("ppt/presentation.xml", (presentation) => {
    for (const [index, listed] of all("p:sldId", presentation).entries()) {
      const name = posix.resolve("/ppt", targets.get(listed.attribs["r:id"]) ?? "").slice(1);
      parts.edit(name, (root) => {
        if (/^(0|false)$/.test(all("p:sld", root)[0]?.attribs.show ?? "")) {
          leftOut.add(`hidden slide ${index + 1}`);
          return remove(listed);
        }
        mendText(root);
        const [shapes] = all("p:spTree", root);
        const sign = `<p:sp><p:txBody><a:p>${run(slideSign(index + 1))}</a:p></p:txBody></p:sp>`;
        if (shapes) insertFirst(shapes, sign);
      });
    }
  });
  for (const name of parts.named(/^ppt\/notesSlides\/[^/]+\.xml$/)) parts.edit(name, mendText);
  if (parts.named(/^ppt\/comments\//).length > 0) leftOut.add("comments");
  if (parts.named(/^ppt\/media\/.+\.(mp[34]|m4[av]|mov|wav|wmv)$/i).length > 0) {
    leftOut.add("sound and video");
  }
}
