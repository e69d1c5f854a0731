// A recursive `fs.watch` as macOS and Windows have it: one watcher, which reports on a whole tree.
const { EventEmitter } = require("node:events");
const fs = require("node:fs");
const { join } = require("node:path");

const { lstatSync, readdirSync, watch } = fs;

const isGone = (error) => ["ENOENT", "ENOTDIR"].includes(error.code);

function watchTree(top, options, listener, separator) {
  const watchers = new Map();
  function follow(names) {
    const folder = join(top, ...names);
    const watcher = watch(folder, { ...options, recursive: false }, (event, name) => {
      if (event === "rename") followIfFolder([...names, name]);
      listener(event, [...names, name].join(separator));
    });
    watchers.get(folder)?.close();
    watchers.set(folder, watcher);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) followIfFolder([...names, entry.name]);
    }
  }
  function followIfFolder(names) {
    try {
      if (lstatSync(join(top, ...names)).isDirectory()) follow(names);
    } catch (error) {
      if (!isGone(error)) throw error;
    }
  }
  follow([]);
  const close = () => {
    for (const watcher of watchers.values()) watcher.close();
  };
  return Object.assign(new EventEmitter(), { close });
}

exports.imitateTreeWatchers = (separator) => {
  fs.watch = (path, options, listener) =>
    options?.recursive
      ? watchTree(path, options, listener, separator)
      : watch(path, options, listener);
};
