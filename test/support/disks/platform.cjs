const os = require("node:os");

/** Gives Acervo another `os.platform()`. Libraries get the true one, to load their native code. */
exports.imitatePlatform = (name) => {
  os.platform = () => {
    const [, , caller] = new Error().stack.split("\n");
    return caller.includes("node_modules") ? process.platform : name;
  };
  require("node:module").syncBuiltinESMExports();
};
