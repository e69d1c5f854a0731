import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "./workspace.js";

/** A certificate that vouches for itself, as `{ key, cert }` and the `file` of the latter. */
export function selfSigned(host) {
  const folder = tempFolder();
  const [keyFile, file] = ["key.pem", "cert.pem"].map((name) => join(folder, name));
  const kind = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1".split(" ");
  const names = ["-subj", `/CN=${host}`, "-addext", `subjectAltName=DNS:${host}`];
  execFileSync("openssl", [...kind, ...names, "-keyout", keyFile, "-out", file], { stdio: "pipe" });
  return { key: readFileSync(keyFile), cert: readFileSync(file), file };
}
