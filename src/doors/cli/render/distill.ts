import type { DistillResult, DistillSettings } from "../../../index.js";
import { count, fields, lines, section, table } from "./layout.js";
import { style } from "./style.js";

const figure = (number: number) => number.toLocaleString("en");

const capLine = ({ usedToday, dailyTokens }: Pick<DistillSettings, "usedToday" | "dailyTokens">) =>
  `${figure(usedToday)} of the daily cap of ${figure(dailyTokens)} tokens used`;

const tokens = (used: DistillResult["usage"]) =>
  `${count(used.requests, "request")}, ${figure(used.inputTokens)} tokens in and ${figure(used.outputTokens)} out`;

const autoLines: Record<DistillSettings["auto"], (provider: string) => string> = {
  on: (provider) => `each chat goes to ${provider} as it ends`,
  off: (provider) => `\`acervo distill\` sends chats to ${provider}`,
  paused: (provider) =>
    style.yellow(
      `paused, as chats would now go to ${provider}; run \`acervo distill settings --auto on\``,
    ),
};

export function distillFields(settings: DistillSettings) {
  const { auto, provider, problem } = settings;
  const paused = auto === "paused" && style.yellow("paused, as there is no model");
  return {
    distill: provider ? autoLines[auto](provider) : paused || "no model set up",
    today: capLine(settings),
    stopped: problem && style.yellow(problem),
  };
}

export function renderEstimate(result: DistillResult): string {
  const { provider, estimate, unchanged, withheld } = result;
  return fields({
    model: provider ?? "not set up",
    chats: `${estimate.chats} to read, ${unchanged} read before, ${withheld} withheld`,
    estimate: tokens(estimate),
    today: capLine(result),
  });
}

export function renderDistilled(result: DistillResult): string {
  const { read, proposed, known, dropped, remaining, failed } = result;
  const next = result.capped
    ? "The daily cap is reached. Run it again tomorrow, or raise it with `acervo distill settings --daily-tokens N`."
    : "Run it again, or try a larger model.";
  return lines(
    `Read ${count(read, "chat")}, with ${tokens(result.usage)}.`,
    known > 0 && `${count(known, "point")} had been found before.`,
    dropped > 0 && `Dropped ${count(dropped, "point")} that the chat did not bear out.`,
    remaining > 0 && `${count(remaining, "chat")} left. ${next}`,
    section("Proposed, for `acervo review`", table(proposed.map(({ ref, text }) => [ref, text]))),
    section("Failed", table(failed.map(({ ref, reason }) => [ref, reason]))),
  );
}
