import { homedir } from "node:os";

/** Reads a leading ~ as a shell would, for paths that never went through one. */
export const withHome = (path: string) => path.replace(/^~(?=$|[/\\])/, () => homedir());
