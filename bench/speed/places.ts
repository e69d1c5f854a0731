import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The benchmark runs as a bundle in a folder at the top of the package. */
export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const COMMAND = join(PACKAGE, "dist", "acervo.cjs");
export const OFFLINE = join(PACKAGE, "bench", "speed", "offline.cjs");

/** Embeddings, peers and filled stores, which a rerun finds again. */
export const CACHE = process.env.ACERVO_BENCH_CACHE ?? join(homedir(), ".cache", "acervo-bench");

export const storeAt = (name: string) => join(CACHE, "speed", name);

/** Node reads extra certificates as it starts, which would hide Acervo's share of a cold start. */
export const CHILD_ENV = Object.fromEntries(
  Object.entries(process.env).flatMap(([name, value = ""]) =>
    name === "NODE_EXTRA_CA_CERTS" ? [] : [[name, value]],
  ),
);
