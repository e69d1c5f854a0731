import { Option } from "commander";
import type { Acervo, DistillSettingsInput } from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import { distillFields, renderDistilled, renderEstimate } from "../render/distill.js";
import { fields } from "../render/layout.js";
import { wholeNumberOrZero } from "../values.js";

interface Options {
  since?: string;
  dryRun?: true;
  yes?: true;
  ended?: true;
}

interface SettingOptions {
  auto?: "on" | "off";
  client?: DistillSettingsInput["client"] | false;
  dailyTokens?: number;
}

/** A script is not asked, as the daily cap bounds what it can spend. */
async function agreed(acervo: Acervo, cli: Cli, { since, yes }: Options): Promise<boolean> {
  if (cli.output.json) return true;
  const planned = await acervo.distill({ since, dryRun: true });
  // Without a model there is nothing to agree to, and the SDK says how to set one up.
  if (!planned.provider) return true;
  cli.output.print(planned, renderEstimate);
  if (yes || !cli.interactive || planned.estimate.chats === 0) return true;
  return cli.agrees(`send these chats to ${planned.provider}`);
}

export const distill: Define = (command, cli) => {
  command
    .option("--since <date>", "only chats that have a message from this date on")
    .option("--dry-run", "estimate the tokens, and call no model")
    .option("-y, --yes", "do not ask first")
    .addOption(new Option("--ended").hideHelp().conflicts(["since", "dryRun"]))
    .action(
      cli.action((options: Options) =>
        cli.withWorkspace(async (acervo) => {
          const { since, dryRun, ended } = options;
          if (ended) return cli.output.print(await acervo.distillation.readEnded(), JSON.stringify);
          if (!dryRun && !(await agreed(acervo, cli, options))) return;
          const result = await acervo.distill({ since, dryRun });
          cli.output.print(result, dryRun ? renderEstimate : renderDistilled);
          if (result.failed.length > 0) cli.failure = "unexpected";
        }),
      ),
    );
  command
    .command("settings")
    .description("Show or change who reads chats, when, and how much in a day")
    .addOption(
      new Option("--auto <on|off>", "send each chat to the model as it ends").choices([
        "on",
        "off",
      ]),
    )
    .option("--daily-tokens <n>", "the most tokens in a day (default: 200000)", wholeNumberOrZero)
    .option("--client <name>", "use the command of claude-code, codex, gemini or opencode")
    .option("--no-client", "use the workspace's chat model")
    .action(
      cli.call(
        (acervo, { auto, client, dailyTokens }: SettingOptions) =>
          acervo.distillation.settings({
            auto: auto && auto === "on",
            client: client === false ? null : client,
            dailyTokens,
          }),
        (settings) => fields(distillFields(settings)),
      ),
    );
};
