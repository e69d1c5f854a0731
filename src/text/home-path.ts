import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Reads a leading ~ as a shell would, for paths that never went through one. */
export const withHome = (path: string) => path.replace(/^~(?=$|[/\\])/, () => homedir());

/** Where Acervo notes what belongs to this user on this machine, and to no workspace. */
export const stateFolder = () =>
  resolve(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "acervo");
