import type {
  AgentDetail,
  AgentInfo,
  AgentSettings,
  Item,
  Lesson,
  Page,
  Run,
  RunSummary,
} from "../../../index.js";
import { flags, renderEvidence } from "./evidence.js";
import { headline } from "./items.js";
import {
  count,
  day,
  dayAndTime,
  fields,
  indent,
  joined,
  lines,
  more,
  oneLine,
  section,
  table,
} from "./layout.js";
import { redactions } from "./remarks.js";
import { style } from "./style.js";

const onOff = (isOn: boolean) => (isOn ? "on" : style.yellow("off"));

const marks = ({ outside, strength = 1 }: Pick<Item, "outside" | "strength">) =>
  joined(
    strength > 1 && `[learned ${strength} times]`,
    outside && style.yellow("[from outside content]"),
  );

const holdings = ({ counts }: AgentInfo) => [
  count(counts.memories, "memory", "memories"),
  count(counts.lessons, "lesson"),
  count(counts.runs, "run"),
];

export function renderAgents({ items }: Page<AgentInfo>): string {
  if (items.length === 0) return "No agent has a store yet. Connect one with `acervo connect`.";
  return table(
    items.map((agent) => [agent.name, ...holdings(agent), `memory ${onOff(agent.memory)}`]),
  );
}

function byProject(items: Item[]): string {
  const projects = [...new Set(items.map((item) => item.project))];
  const groups = projects.map((project) => {
    const rows = items
      .filter((item) => item.project === project)
      .map((item) => [style.dim(day(item.at)), joined(headline(item), marks(item), flags(item))]);
    return lines(style.dim(oneLine(project ?? "In every project")), indent(table(rows)));
  });
  return lines(...groups);
}

export const renderAgent = (agent: AgentDetail) =>
  lines(
    style.bold(agent.name),
    fields({
      holds: holdings(agent).join(", "),
      memory: onOff(agent.memory),
      reviewers: agent.reviewers.join(", "),
      folder: agent.path,
    }),
    section("What it knows", byProject(agent.memories)),
    more({ items: agent.memories, total: agent.counts.memories, cursor: agent.cursor }),
    section("Lessons", byProject(agent.lessons)),
    more({ items: agent.lessons, total: agent.counts.lessons }),
  );

export const renderSettings = ({ agent, memory, memoryForAll, reviewers }: AgentSettings) =>
  fields({
    agent: agent ?? "all",
    memory: joined(onOff(memory), !!agent && !memoryForAll && "(it is off for all agents)"),
    reviewers: reviewers && (reviewers.join(", ") || "none"),
  });

export function renderRuns(page: Page<RunSummary>): string {
  if (page.items.length === 0) return "No runs found. Each chat of a connected agent is one.";
  const rows = page.items.map((run) => [
    style.dim(day(run.at)),
    run.agent,
    run.status,
    count(run.stepCount, "step") + (run.failedSteps > 0 ? `, ${run.failedSteps} failed` : ""),
    headline(run),
  ]);
  return lines(table(rows), more(page));
}

const renderStep = ({ ref, tool, summary, failed, error, saved }: Run["steps"][number]) =>
  lines(
    joined(style.cyan(ref), failed && style.red("failed"), tool && oneLine(tool), oneLine(summary)),
    error ? indent(style.dim(error)) : undefined,
    ...saved.map((item) => `  saved ${headline(item)}`),
  );

export function renderRun(run: Run): string {
  const verdict = run.decisions.at(-1);
  return lines(
    style.bold(oneLine(run.title)),
    joined(style.cyan(run.ref), run.status, run.outside && style.yellow("[read outside content]")),
    run.text !== "" && run.text !== run.title && `\n${run.text}`,
    "",
    fields({
      agent: run.agent,
      project: run.project,
      started: dayAndTime(run.created),
      "rejected by": verdict?.by,
      reason: verdict?.reason,
      lessons: run.lessons.join(", "),
      file: run.path,
    }),
    section("Steps", lines(...run.steps.map(renderStep))),
  );
}

export function renderLessons(page: Page<Lesson>): string {
  if (page.items.length === 0) return "No lessons found. Add --all to see retired ones too.";
  const rows = page.items.map((lesson) => [
    style.dim(day(lesson.at)),
    lesson.agent,
    style.cyan(lesson.ref),
    lesson.status,
    joined(oneLine(lesson.text), marks(lesson)),
  ]);
  return lines(table(rows), more(page));
}

export const renderLesson = (lesson: Lesson) =>
  lines(
    style.bold(lesson.text),
    joined(style.cyan(lesson.ref), lesson.status, marks(lesson)),
    "",
    fields({
      agent: lesson.agent,
      project: lesson.project ?? "all",
      author: lesson.author,
      date: day(lesson.at),
      run: lesson.run,
      file: lesson.path,
    }),
    section("Learned from", lines(...lesson.evidence.map(renderEvidence))),
  );

export const renderLearned = (lesson: Lesson) =>
  lines(
    joined(
      `${style.green(lesson.duplicate ? "Strengthened" : "Added")} ${style.cyan(lesson.ref)}`,
      marks(lesson),
    ),
    indent(lesson.text),
    lesson.status === "retired" && style.yellow("  It stays retired until a person restores it."),
    redactions(lesson),
  );
