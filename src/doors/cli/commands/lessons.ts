import type { LessonInput, LessonListInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { addVerbs } from "../item-commands.js";
import { withPageOptions } from "../page-options.js";
import { renderLearned, renderLesson, renderLessons } from "../render/agents.js";
import { renderChange } from "../render/items.js";

export const lessons: Define = (command, cli) => {
  const list = command
    .command("list")
    .description("List active lessons, newest first")
    .option("--agent <name>", "only this agent's")
    .option("--status <status>", "active or retired")
    .option("--all", "retired ones too");
  withPageOptions(list).action(
    cli.call((acervo, options: LessonListInput) => acervo.lessons.list(options), renderLessons),
  );
  command
    .command("show <ref>")
    .description("Show one, with the runs that taught it")
    .action(cli.call((acervo, ref: string) => acervo.lessons.show(ref), renderLesson));
  command
    .command("add")
    .description("Add a lesson from a rejected run or a failed step")
    .argument("<text>", 'the lesson, as "When …: …"')
    .option("--run <ref>", "that run or step (default: the agent's latest in this project)")
    .option("--agent <name>", "whose lesson it is")
    .option("--everywhere", "let it hold in every project")
    .action(
      cli.call(
        (acervo, text: string, options: Omit<LessonInput, "text">) =>
          acervo.lessons.add({ ...options, text }),
        renderLearned,
      ),
    );
  command
    .command("edit <ref> <text>")
    .description("Reword a lesson")
    .action(
      cli.call(
        (acervo, ref: string, text: string) =>
          cli.changing(acervo, ref, () => acervo.lessons.edit(ref, { text })),
        (lesson) => renderChange("Edited", lesson),
      ),
    );
  addVerbs(command, cli, "lessons", {
    retire: ["Stop giving a lesson to its agent, and keep it", "Retired"],
    restore: ["Make a retired lesson active again", "Restored"],
  });
};
