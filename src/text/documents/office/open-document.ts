import { RAISED } from "../html-clean.js";
import { commentSign, type Mending, slideSign } from "./mending.js";
import {
  all,
  child,
  childrenOf,
  insertBefore,
  insertFirst,
  type Parts,
  remove,
  replace,
  textContent,
  type XmlDocument,
} from "./parts.js";

/** The names of the styles in which a property has such a value. */
function stylesWith(roots: XmlDocument[], property: string, value: RegExp) {
  const styles = roots.flatMap((root) => all("style:style", root));
  const has = styles.filter((style) =>
    childrenOf(style).some(({ attribs }) => value.test(attribs[property] ?? "")),
  );
  return new Set(has.map(({ attribs }) => attribs["style:name"] ?? ""));
}

export function mendOpenDocument(parts: Parts, mending: Mending): void {
  const { leftOut } = mending;
  const styles = parts.xml("styles.xml");
  parts.edit("content.xml", (root) => {
    const raised = stylesWith([root, styles], "style:text-position", /^(super|[1-9])/);
    const hidden = stylesWith([root, styles], "text:display", /^none$/);
    const unshown = stylesWith([root], "presentation:visibility", /^hidden$/);
    for (const text of ["text:span", "text:p", "text:h"].flatMap((name) => all(name, root))) {
      const style = text.attribs["text:style-name"] ?? "";
      if (raised.has(style) && RAISED.test(textContent(text))) insertFirst(text, "^");
      if (!hidden.has(style)) continue;
      leftOut.add("hidden text");
      remove(text);
    }
    for (const section of all("text:section", root)) {
      if (section.attribs["text:display"] !== "none") continue;
      leftOut.add("hidden text");
      remove(section);
    }
    for (const guide of all("text:ruby-text", root)) {
      leftOut.add("phonetic guides");
      remove(guide);
    }
    for (const comment of all("office:annotation", root)) {
      const author = child(comment, "dc:creator");
      const text = all("text:p", comment).map(textContent).join(" ");
      const by = author ? ` by ${textContent(author)}` : "";
      replace(comment, commentSign(mending, `Comment${by}: ${text}`));
    }
    for (const number of all("text:page-number", root)) remove(number);
    if (all("text:deletion", root).length > 0) leftOut.add("tracked deletions");
    if (all("draw:object", root).length > 0) leftOut.add("equations, charts and other objects");
    if (all("officeooo:annotation", root).length > 0) leftOut.add("comments");
    // The converter puts a slide's title first, so the sign gets a slide of its own.
    for (const [index, page] of all("draw:page", root).entries()) {
      if (unshown.has(page.attribs["draw:style-name"] ?? "")) {
        leftOut.add(`hidden slide ${index + 1}`);
        remove(page);
        continue;
      }
      const box = `<draw:text-box><text:p>${slideSign(index + 1)}</text:p></draw:text-box>`;
      insertBefore(page, `<draw:page><draw:frame>${box}</draw:frame></draw:page>`);
    }
  });
  const margins = ["style:header", "style:footer"].flatMap((name) => all(name, styles));
  if (margins.some((margin) => /\p{L}/u.test(textContent(margin)))) {
    leftOut.add("page headers and footers");
  }
}
