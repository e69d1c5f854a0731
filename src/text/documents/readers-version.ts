/** Raised when a reader gives other text for the same file, so that indexed folders read it again. */
export const READERS_VERSION = 2;
