import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { AcervoError } from "../errors.js";
import { limits } from "../limits.js";
import { decodeText, looksBinary } from "../text/decode.js";
import { digest } from "../text/digest.js";
import { redact } from "../text/secrets.js";
import { isWithin, projectOf, realPath } from "../workspace/project.js";
import type { Session } from "../workspace/session.js";

export type Lines = [first: number, last: number];

export interface FileRef {
  path: string;
  lines?: Lines | undefined;
}

const SECRET_FILE =
  /(^|[/\\])(\.env(\.(?!example|sample)[^/\\]*)?|\.netrc|\.npmrc|id_(rsa|dsa|ecdsa|ed25519)|[^/\\]*\.(pem|key|p12|pfx)|\.(git|ssh|aws|gnupg)[/\\].*)$/i;

export function parseFileRef(id: string): FileRef {
  const range = /#L(\d+)(?:-L?(\d+))?$/i.exec(id);
  if (!range) return { path: id };
  return {
    path: id.slice(0, range.index),
    lines: [Number(range[1]), Number(range[2] ?? range[1])],
  };
}

export function writeFileRef({ path, lines }: FileRef): string {
  if (!lines) return `file:${path}`;
  return `file:${path}#L${lines[0]}${lines[1] === lines[0] ? "" : `-${lines[1]}`}`;
}

/** A file's text without secrets. A file that is not text is stood in for by its hash. */
export function readCitedFile(file: string): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return undefined;
    if (stats.size > limits.citedFileBytes) return `(a file of ${stats.size} bytes)`;
    const bytes = readFileSync(file);
    return looksBinary(bytes) ? `(a binary file, ${digest(bytes)})` : decodeText(bytes);
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

/** Redaction comes after the cut, as it can change the count of lines. */
export function linesOf(text: string, lines: Lines | undefined): string {
  return redact(
    lines
      ? text
          .split("\n")
          .slice(lines[0] - 1, lines[1])
          .join("\n")
      : text,
  ).text;
}

/** Whether an agent may be shown this file: one of its project, and neither a secret nor a brain's. */
function openToAgents(session: Session, checkout: string, file: string): boolean {
  const isProject = checkout !== realPath(homedir()) && dirname(checkout) !== checkout;
  const inWorkspace = relative(realPath(session.workspace.dir), file).split(sep)[0] ?? "";
  const stored = ["brains", "agents", "logs", ".index", ".journal", "projects.yaml"].includes(
    inWorkspace.toLowerCase(),
  );
  return (
    isProject && isWithin(checkout, file) && !stored && !SECRET_FILE.test(relative(checkout, file))
  );
}

/** Opens a `file:` ref against the caller's project, and gives it the form in which it is stored. */
export async function openProjectFile(session: Session, id: string) {
  const { path, lines } = parseFileRef(id);
  const project = await projectOf(session);
  const checkout = project?.checkout ?? realPath(process.cwd());
  const places = [checkout, session.folder ?? checkout].map((base) =>
    realPath(resolve(base, path.replaceAll("\\", "/"))),
  );
  const allowed = places.filter(
    (place) => session.agent === undefined || openToAgents(session, checkout, place),
  );
  if (allowed.length === 0) {
    throw new AcervoError(
      "not_permitted",
      `An agent cannot cite or read ${path}: it is outside the project, holds secrets, or belongs to the workspace.`,
      "Cite a file of the project by its path from the project's root, or a record by its ref.",
    );
  }
  const file = allowed.find((place) => existsSync(place) && statSync(place).isFile());
  const whole = file && readCitedFile(file);
  if (file === undefined || whole === undefined) {
    throw new AcervoError(
      "not_found",
      `There is no readable file ${path} in ${checkout}.`,
      "Give its path from the project's root, as in file:src/app.ts#L10-24.",
    );
  }
  const count = whole.replace(/\n$/, "").split("\n").length;
  if (lines && (lines[0] < 1 || lines[1] < lines[0] || lines[1] > count)) {
    throw new AcervoError(
      "invalid_input",
      `${path} has lines 1 to ${count}, so ${lines[0]} to ${lines[1]} cannot be cited.`,
      "Give a range within the file, first line first.",
    );
  }
  const stored = (isWithin(checkout, file) ? relative(checkout, file) : file).replaceAll(sep, "/");
  const root = isAbsolute(stored) ? undefined : (project?.root ?? checkout);
  return {
    ref: writeFileRef({ path: stored, lines }),
    path: stored,
    lines,
    root,
    text: linesOf(whole, lines),
  };
}
