// The file names by which an export is known, apart from its reader, which is slow to load.

export const NOTION_PAGE = / ([\da-f]{32})(?:_all)?\.(?:md|html|csv)$/i;
export const BUNDLE_TEXT = /(?:^|\/)text\.(?:md|markdown|txt)$/i;
export const CONFLUENCE_XML = /(?:^|\/)entities\.xml$/i;
export const CONFLUENCE_PAGE = /(?:^|[/_])(\d{3,20})\.html$/i;
