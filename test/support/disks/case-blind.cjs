// Makes the tests' folders ignore case and normal form while they keep each name as it was given,
// as the usual disks of macOS and Windows do. It covers `node:fs`, and not native code.
const fs = require("node:fs");
const { tmpdir } = require("node:os");
const { basename, dirname, join } = require("node:path");

const { existsSync, readdirSync, statSync } = fs;
const prefix = join(fs.realpathSync(tmpdir()), "acervo-test-");
const keyOf = (name) => name.normalize("NFD").toLowerCase();

/** The path of the real file that this one would open. */
function stored(path) {
  if (typeof path !== "string" || !path.startsWith(prefix) || existsSync(path)) return path;
  const folder = stored(dirname(path));
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  const key = keyOf(basename(path));
  return join(folder, names.find((name) => keyOf(name) === key) ?? basename(path));
}

/** A rename onto the file itself gives it the new spelling. */
function storedPair(from, to) {
  const [source, target] = [stored(from), stored(to)];
  return [source, source === target ? join(dirname(target), basename(to)) : target];
}

function wrap(owner, name, translate) {
  const real = owner[name];
  if (real) owner[name] = Object.assign((...args) => real(...translate(...args)), real);
}

const onePath = `access appendFile chmod exists lstat mkdir open opendir readdir readFile readlink
  realpath rm rmdir stat truncate unlink utimes writeFile`.split(/\s+/);
const twoPaths = ["copyFile", "cp", "link", "rename"];
const first = (path, ...rest) => [stored(path), ...rest];
const both = (from, to, ...rest) => [...storedPair(from, to), ...rest];

wrap(fs.realpathSync, "native", first);
for (const name of ["watch", "createReadStream", "createWriteStream"]) wrap(fs, name, first);
for (const name of [...onePath, ...twoPaths]) {
  const translate = twoPaths.includes(name) ? both : first;
  wrap(fs, `${name}Sync`, translate);
  wrap(fs.promises, name, translate);
}
