import { objectOf, parseJson, stringOf } from "../transcript.js";

// ChatGPT writes what it shows as a link, a card or a formula between characters of private use:
// U+E200, the mark's kind, each of its fields after a U+E202, and U+E201.

const MARK = /\ue200([^\ue200\ue201]*)\ue201/g;
/** The older form of a citation, and the signs around the words that a citation supports. */
const UNSEEN = /【\d+(:\d+)?†[^【】]{0,200}】|[\ue203\ue204]/g;

/** An entity or a product is a list, of which the second member is its name. */
const nameIn = (list: unknown) => (Array.isArray(list) && stringOf(list[1])) || "";

const entity = ([json = ""]: string[]) => nameIn(parseJson(json));

/** The target is an address, or else the id of a search result. */
const link = ([label = "", target = ""]: string[]) =>
  /^https?:\/\//.test(target) && target !== label ? `[${label}](${target})` : label;

function products([json = ""]: string[]): string {
  const names = [objectOf(parseJson(json)).selections].flat().map(nameIn);
  return names.filter(Boolean).join(", ");
}

function formula([json = ""]: string[]): string {
  const widgets = Object.entries(objectOf(parseJson(json)));
  const tex = stringOf(objectOf(widgets.find(([name]) => name.startsWith("math"))?.[1]).content);
  return tex ? `$$${tex}$$` : "";
}

/** Any other kind, such as a citation or a row of images, has no words of the reply. */
const wordings = new Map([
  ["entity", entity],
  ["product_entity", entity],
  ["products", products],
  ["url", link],
  ["video", link],
  ["navlist", link],
  ["genui", formula],
]);

/** The text with each mark replaced by the words that it shows. */
export const withoutMarks = (text: string) =>
  text.replace(UNSEEN, "").replace(MARK, (_, inside: string) => {
    const [kind = "", ...fields] = inside.split("\ue202");
    return wordings.get(kind)?.(fields) ?? "";
  });
