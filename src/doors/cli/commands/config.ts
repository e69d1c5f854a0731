import type { Setting } from "../../../index.js";
import type { Define } from "../cli.js";
import { table } from "../render/layout.js";
import { style } from "../render/style.js";

function shownValue({ value, problem, overriddenBy }: Setting): string {
  const shown = problem ? "(invalid)" : (value ?? "(not set)");
  return overriddenBy ? `${shown} (overridden by ${overriddenBy})` : shown;
}

const renderChange = (setting: Setting) => `${setting.key} is now ${shownValue(setting)}`;

export const config: Define = (command, cli) => {
  const list = cli.call(
    (acervo) => acervo.config.list(),
    ({ items }) =>
      table(
        items.map((item) => [
          item.key,
          shownValue(item),
          item.problem ?? style.dim(item.description),
        ]),
      ),
  );
  // A default command would also swallow a mistyped one.
  const isBare = command.parent?.args.length === 1;
  command
    .command("list", { isDefault: isBare })
    .description("List every setting (the default)")
    .action(list);
  command
    .command("get <key>")
    .description("Print a setting's value")
    .action(
      cli.call(
        (acervo, key: string) => acervo.config.get(key),
        (setting) => (setting.problem ? `(invalid) ${setting.problem}` : (setting.value ?? "")),
      ),
    );
  command
    .command("set <key> <value>")
    .description("Change a setting")
    .action(
      cli.call((acervo, key: string, value: string) => acervo.config.set(key, value), renderChange),
    );
  command
    .command("unset <key>")
    .description("Give a setting its default again")
    .action(cli.call((acervo, key: string) => acervo.config.unset(key), renderChange));
};
