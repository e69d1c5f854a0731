// Imitates Windows' disk, its watchers and its rules for renames. Preload it with `node --require`.
const fs = require("node:fs");
const { handles, hold } = require("./handles.cjs");

const { renameSync, statSync } = fs;
const statOf = (path) => statSync(path, { throwIfNoEntry: false });

/** A watched folder can itself be renamed. One with a handle below it cannot, nor an open file. */
function isRefused(from, to) {
  const replacesFolder = statOf(to)?.isDirectory() && statOf(to).ino !== statOf(from)?.ino;
  const blocks = ({ kind, path }) =>
    path.startsWith(`${from}/`) || (kind === "open" && [from, to].includes(path));
  return replacesFolder || handles().some(blocks);
}

fs.renameSync = (from, to) => {
  if (!isRefused(from, to)) return renameSync(from, to);
  const message = `EPERM: operation not permitted, rename '${from}' -> '${to}'`;
  throw Object.assign(new Error(message), { code: "EPERM" });
};

require("./case-blind.cjs");
require("./tree-watcher.cjs").imitateTreeWatchers("\\");

const { watch } = fs;
fs.watch = (path, ...rest) => {
  const watcher = watch(path, ...rest);
  const [close, release] = [watcher.close.bind(watcher), hold(path, "watch")];
  watcher.close = () => {
    release();
    close();
  };
  return watcher;
};

require("./platform.cjs").imitatePlatform("win32");
