// Removes the declarations in dist/types/ that the package's exports never reach. Run after tsc.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const reached = new Set(
  Object.values(exports).flatMap(({ types }) => (types ? join(root, types) : [])),
);
for (const file of reached) {
  const imports = readFileSync(file, "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)\.js"/g);
  for (const [, path] of imports) reached.add(join(dirname(file), `${path}.d.ts`));
}

const types = join(root, "dist", "types");
for (const name of readdirSync(types, { recursive: true })) {
  if (name.endsWith(".d.ts") && !reached.has(join(types, name))) rmSync(join(types, name));
}
