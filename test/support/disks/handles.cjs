// The paths that processes hold open. Each is a link in a shared folder, so that all can see them.
const fs = require("node:fs");
const { tmpdir, userInfo } = require("node:os");
const { randomUUID } = require("node:crypto");
const { join } = require("node:path");

const { mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } = fs;
const folder = join(tmpdir(), `acervo-handles-${userInfo().uid}`);
mkdirSync(folder, { recursive: true });

/** Holds a path open until the function that it returns is called, or the process ends. */
exports.hold = (path, kind = "open") => {
  const link = join(folder, `${process.pid}.${kind}.${randomUUID()}`);
  symlinkSync(path, link);
  return () => rmSync(link, { force: true });
};

function isAlive(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

exports.handles = () =>
  readdirSync(folder).flatMap((name) => {
    const [pid, kind] = name.split(".");
    try {
      if (isAlive(pid)) return { kind, path: readlinkSync(join(folder, name)) };
      rmSync(join(folder, name));
    } catch (error) {
      if (error.code !== "ENOENT") throw error;
    }
    return [];
  });
