import type { BrainInfo, Diagnosis, Page, SyncResult, WorkspaceStatus } from "../../../index.js";
import { distillFields } from "./distill.js";
import { folderTable } from "./folders.js";
import { clip, count, fields, joined, lines, oneLine, section, table } from "./layout.js";
import { style } from "./style.js";

const modelStates: Record<WorkspaceStatus["model"]["state"], string> = {
  off: "off, so search uses keywords alone",
  ready: "ready",
  "not-downloaded": "not downloaded yet; the first search or `acervo sync` fetches it",
  damaged: "damaged; run `acervo doctor`",
  remote: "at an endpoint",
};

function chatLine({ state, model, host, problem = "" }: WorkspaceStatus["chat"]): string {
  if (state === "ready") return `${model} at ${host}`;
  return state === "off" ? "no model set up" : style.yellow(problem);
}

const checkMarks = { ok: style.green, warning: style.yellow, failed: style.red };

function contents(counts: Record<string, number>): string {
  const held = Object.entries(counts).filter(([, number]) => number > 0);
  const parts = held.map(([type, number]) => count(number, type, `${type.replace(/y$/, "ie")}s`));
  return parts.join(", ") || "nothing yet";
}

const problemsSection = (problems: WorkspaceStatus["index"]["problems"]) =>
  section("Files with problems", table(problems.map(({ path, problem }) => [path, problem])));

function brainTable(brains: BrainInfo[]): string {
  const rows = brains.map((brain) => [
    style.cyan(brain.name),
    count(brain.entries, "entry", "entries"),
    ...(brains.some(({ remote }) => remote) ? [`on ${brain.remote ?? "this device"}`] : []),
    style.dim(`recall ${brain.recall}`),
    clip(oneLine(brain.description), 80),
  ]);
  return table(rows);
}

function remoteTable(remotes: WorkspaceStatus["remotes"] = []): string {
  const rows = remotes.map(({ name, reachable, brains, entries, waiting }) => [
    style.cyan(name),
    reachable
      ? `${count(brains, "brain")}, ${count(entries, "entry", "entries")}, ${waiting} waiting`
      : style.yellow("gave no answer"),
  ]);
  return table(rows);
}

export function renderBrains({ items }: Page<BrainInfo>): string {
  return brainTable(items) || "No brains yet. Create one with `acervo brains create NAME`.";
}

/** Nothing is said of the default, so that someone who works alone never sees it. */
function named(people: BrainInfo["writers"], { owner }: BrainInfo): string | undefined {
  if (people === "everyone" || owner !== undefined) return undefined;
  return [...people, "admins"].join(", ");
}

export function renderBrain(brain: BrainInfo): string {
  return fields({
    brain: style.cyan(brain.name),
    remote: brain.remote,
    description: brain.description,
    summary: brain.summary,
    recall: brain.recall,
    holds: contents(brain.counts),
    writers: named(brain.writers, brain),
    reviewers: named(brain.reviewers, brain),
    trusts: brain.trusted.join(", "),
    projects: brain.projects.join(", "),
    folder: brain.path,
  });
}

export function renderStatus(status: WorkspaceStatus): string {
  const { dir, project, review, graph, index, model, distill } = status;
  if (!status.exists) {
    return lines(
      `There is no workspace at ${dir} yet. The first write creates it.`,
      style.dim('Try: acervo remember "…", or acervo import PATH'),
    );
  }
  const waiting = style.yellow(`${review.waiting} waiting; run \`acervo review\``);
  const vectors = model.state === "off" ? "" : `, ${index.embedded} embedded`;
  const behind = model.state !== "off" && index.pending > 0;
  return lines(
    fields({
      workspace: dir,
      database: status.database,
      project: project?.brains && `${project.root} (brains: ${project.brains.join(", ")})`,
      holds: contents(status.counts),
      review: review.waiting > 0 ? waiting : "nothing waits",
      graph:
        graph.entities > 0 &&
        joined(
          `${count(graph.entities, "entity", "entities")}, ${count(graph.relationships, "relationship")}`,
          graph.suggestion && style.yellow(graph.suggestion),
        ),
      index: joined(
        `${count(index.documents, "file")}, ${count(index.passages, "passage")}${vectors}`,
        index.rebuilding && style.yellow("(vectors are being rebuilt)"),
        behind && style.dim(`(\`acervo sync\` embeds the other ${index.pending})`),
      ),
      model: joined(model.name, modelStates[model.state]),
      chat: chatLine(status.chat),
      ...(distill && (distill.provider || distill.auto !== "off") && distillFields(distill)),
    }),
    section("Brains", brainTable(status.brains)),
    section("Remotes", remoteTable(status.remotes)),
    section("Folders", folderTable(status.folders)),
    problemsSection(index.problems),
  );
}

export function renderSync(result: SyncResult): string {
  const { indexed, embedded, pending, problems } = result;
  return lines(
    `Indexed ${count(indexed, "file")} and embedded ${count(embedded, "passage")}.`,
    pending > 0 && style.yellow(`${count(pending, "passage")} still without a vector.`),
    problemsSection(problems),
  );
}

export function renderChecks({ ok, checks }: Diagnosis): string {
  const rows = checks.flatMap(({ name, state, detail, fix }) => [
    [checkMarks[state](state), name, detail],
    ...(fix ? [["", "", `${style.bold("Fix:")} ${fix}`]] : []),
  ]);
  return lines(table(rows), "", ok ? "No check failed." : style.red("Some checks failed."));
}
