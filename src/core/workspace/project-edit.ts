import { isMap, parseDocument, YAMLMap } from "yaml";

const HEADER = "# The brains that each project folder draws on. Writes go to the first.\n";

/** Edits the text of a readable projects.yaml. `folderOf` gives the folder that a key stands for. */
export function editLinks(
  yaml: string,
  changed: Map<string, string[] | undefined>,
  folderOf: (key: string) => string,
): string {
  const options = { schema: "failsafe", uniqueKeys: false };
  const document = parseDocument<YAMLMap, false>(yaml || HEADER, options);
  const links = isMap(document.contents) ? document.contents : new YAMLMap();
  document.contents = links;
  links.flow = false;
  const written = links.items.map(({ key }) => String(key));
  for (const [folder, brains] of changed) {
    const spellings = written.filter((key) => folderOf(key) === folder);
    for (const key of spellings.slice(brains ? 1 : 0)) links.delete(key);
    if (brains) links.set(spellings[0] ?? folder, document.createNode(brains));
  }
  // Quotes keep a brain called "null" a name.
  return document.toString({
    lineWidth: 0,
    defaultStringType: "QUOTE_DOUBLE",
    defaultKeyType: "PLAIN",
  });
}
