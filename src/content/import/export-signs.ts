// The file names by which an export is known, apart from its reader, which is slow to load.

export const NOTION_PAGE = / ([\da-f]{32})(?:_all)?\.(?:md|html|csv)$/i;
export const NOTION_EXPORT = /^(?:[\da-f-]{36}_)?Export(?:Block)?-[\da-f-]{36}/i;
export const BUNDLE_TEXT = /(?:^|\/)text\.(?:md|markdown|txt)$/i;
export const CONFLUENCE_XML = /(?:^|\/)entities\.xml$/i;
export const CONFLUENCE_PAGE = /(?:^|[/_])(\d{3,20})\.html$/i;
export const CURSOR_RULE = /\.mdc$|^\.cursorrules$/i;

/** Names that differ with each export, and so would scatter one set of notes over many folders. */
const PASSING_NAMES: [RegExp, string][] = [
  [NOTION_EXPORT, "Notion"],
  [/^Bear Notes \d{4}-/, "Bear"],
  [/^Confluence-(?:space-)?export-/i, "Confluence"],
];

export const lastingName = (name: string) =>
  PASSING_NAMES.find(([pattern]) => pattern.test(name))?.[1] ?? name;
