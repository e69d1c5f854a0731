import { isMap, isScalar, parseDocument, Scalar, YAMLMap } from "yaml";
import { isNull } from "../../text/yaml/simple.js";
import { plainKey, type SettingKey, shorthandOf } from "./setting-keys.js";
import type { WrittenSetting } from "./settings.js";

const pairNamed = (map: YAMLMap, name: string) =>
  map.items.find(({ key }) => plainKey(String(isScalar(key) ? key.value : key)) === plainKey(name));

/** Changes the value in place, so that the comment beside it stays. */
function put(map: YAMLMap, name: string, value: string): void {
  const pair = pairNamed(map, name);
  const scalar = isScalar(pair?.value) ? pair.value : new Scalar(value);
  scalar.value = value;
  if (isNull(value)) scalar.type = "QUOTE_DOUBLE";
  if (pair) pair.value = scalar;
  else map.set(name, scalar);
}

function sectionOf(root: YAMLMap, name: string): YAMLMap {
  const pair = pairNamed(root, name);
  if (isMap(pair?.value)) return pair.value;
  const section = new YAMLMap();
  const short = pair?.value;
  const shortKey = shorthandOf(name)?.split(".")[1];
  if (isScalar(short) && !isNull(String(short.value ?? ""))) section.set(shortKey, short);
  else if (isScalar(short)) section.commentBefore = short.comment ?? null;
  if (pair) pair.value = section;
  else root.set(name, section);
  return section;
}

/** Returns the comments that stood above the entry, which are not the entry's to take along. */
function drop(map: YAMLMap, name: string): string[] {
  const pair = map.items.find(({ key }) => isScalar(key) && key.value === name);
  map.items = map.items.filter((other) => other !== pair);
  const emptied = isMap(pair?.value) ? [pair.value.commentBefore, pair.value.comment] : [];
  return [isScalar(pair?.key) ? pair.key.commentBefore : "", ...emptied].flatMap(
    (text) => text || [],
  );
}

/** Sets a key in the text of a readable acervo.yaml, or with no value removes it. */
export function editSettings(
  yaml: string,
  written: WrittenSetting[],
  key: SettingKey,
  value: string | undefined,
): string {
  const document = parseDocument<YAMLMap, false>(yaml, { schema: "failsafe", uniqueKeys: false });
  const root = isMap(document.contents) ? document.contents : new YAMLMap();
  document.contents = root;
  const places = written.filter((one) => one.key === key).map((one) => one.path);
  const [outer = "", inner] = places[0] ?? key.split(".");
  const comments: string[] = [];
  for (const [first = "", second] of value === undefined ? places : places.slice(1)) {
    const section = root.get(first);
    const nested = second !== undefined && isMap(section);
    if (nested) comments.push(...drop(section, second));
    if (!nested || section.items.length === 0) comments.push(...drop(root, first));
  }
  if (value !== undefined) put(inner ? sectionOf(root, outer) : root, inner ?? outer, value);
  document.commentBefore = [document.commentBefore || [], comments].flat().join("\n") || null;
  const text = document.toString({ lineWidth: 0 });
  // An empty map would be written as `{}`, which is no place to type the next setting.
  return root.items.length > 0 ? text : text.replace(/^\n?\{\}\n/m, "");
}
