export interface ConvertedDocument {
  title?: string;
  markdown: string;
  /** The markdown of each page, for a format that has pages. */
  pages?: string[];
  /** What could not be read. */
  warnings?: string[];
  created?: number;
  /** The markdown links to each by its name. */
  attachments: { name: string; bytes: Uint8Array }[];
}
