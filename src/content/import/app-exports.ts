import type { Export } from "./export-pages.js";
import { BUNDLE_TEXT, CONFLUENCE_PAGE, CONFLUENCE_XML, NOTION_PAGE } from "./export-signs.js";
import type { SourceTree, TreeImporter } from "./importer.js";

interface Application {
  format: string;
  detect(tree: SourceTree): boolean;
  read(tree: SourceTree): Promise<Export>;
}

const has = ({ files }: SourceTree, name: RegExp) => files.some(({ path }) => name.test(path));

const applications: Application[] = [
  {
    format: "Notion export",
    detect: (tree) => has(tree, NOTION_PAGE),
    read: async (tree) => (await import("./notion.js")).readNotion(tree),
  },
  {
    format: "Bear backup or textbundle",
    detect: (tree) => has(tree, BUNDLE_TEXT) && has(tree, /(?:^|\/)info\.json$|\.textbundle\//i),
    read: async (tree) => (await import("./bear.js")).readBundles(tree),
  },
  {
    format: "Confluence XML export",
    detect: (tree) => has(tree, CONFLUENCE_XML),
    read: async ({ files }) => (await import("./confluence-xml.js")).readConfluenceXml(files),
  },
  {
    format: "Confluence HTML export",
    detect: (tree) => has(tree, CONFLUENCE_PAGE) && has(tree, /(?:^|\/)(?:index\.html|site\.css)$/),
    read: async ({ files }) => (await import("./confluence-html.js")).readConfluenceHtml(files),
  },
];

/** A folder may hold several exports and other files besides, which are left to `convertRest`. */
export function appImporters(convertRest: TreeImporter["convert"]): TreeImporter[] {
  async function* convert(tree: SourceTree) {
    const { notesOf } = await import("./export-pages.js");
    let rest = tree;
    for (const application of applications) {
      if (!application.detect(rest)) continue;
      const found = await application.read(rest);
      yield* notesOf(found);
      rest = { ...rest, files: rest.files.filter((file) => !found.used.has(file)) };
    }
    yield* convertRest(rest);
  }
  return applications.map(({ format, detect }) => ({ format, detect, convert }));
}
