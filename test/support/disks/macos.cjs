// Imitates the disk and the watchers of macOS. Preload it with `node --require`.
require("./case-blind.cjs");
require("./tree-watcher.cjs").imitateTreeWatchers("/");
require("./platform.cjs").imitatePlatform("darwin");
