import type { Nodes } from "mdast";
import { type Place, placeIn } from "../../src/text/places.js";
import { defineMessages, useMessages } from "../i18n/index.js";

const messages = defineMessages({
  en: {
    attachment: "attachment",
    page: "page",
    slide: "slide",
    sheet: "sheet",
    recognised: "recognised text",
  },
  es: {
    attachment: "adjunto",
    page: "página",
    slide: "diapositiva",
    sheet: "hoja",
    recognised: "texto reconocido",
  },
});

/** Names where in its document a text is, as in "page 3, recognised text". */
export function usePlaceName(): (place: Place) => string {
  const t = useMessages(messages);
  return (place) =>
    [
      ...(["attachment", "page", "slide", "sheet"] as const).map(
        (kind) => place[kind] && `${t[kind]} ${place[kind]}`,
      ),
      place.recognised && t.recognised,
    ]
      .filter(Boolean)
      .join(", ");
}

/** A remark plugin that shows the mark of a page, slide or sheet as a label. */
export const placeLabels = (nameOf: (place: Place) => string) => (root: Nodes) => {
  const children: Nodes[] = "children" in root ? root.children : [];
  children.forEach((child, index) => {
    const value = child.type === "html" && nameOf(placeIn(child.value));
    const data = { hProperties: { className: ["markdown-place"] } };
    if (value) children[index] = { type: "paragraph", data, children: [{ type: "text", value }] };
  });
};
