import { type Command, Option } from "commander";
import type { Acervo, Brain, ExportOptions } from "../../index.js";

import type { Cli } from "./cli.js";
import { count, lines } from "./render/layout.js";
import { style } from "./render/style.js";

type SecretChoices = Omit<ExportOptions, "force">;

const EVIDENCE_SHOWN = 10;

export const withSecretsOption = (command: Command) =>
  command.addOption(
    new Option(
      "--secrets <choice>",
      "what to do with every guessed secret (default: ask at a terminal)",
    ).choices(["keep", "redact"]),
  );

interface Asking {
  /** The answer that an option gave. */
  secrets?: SecretChoices["secrets"];
  /** Whether the source is removed, and what is redacted with it. */
  moves: boolean;
}

/** The person's answer for each secret. Undefined if they left. */
export async function askAboutSecrets(
  cli: Cli,
  source: Acervo | Brain,
  { secrets, moves }: Asking,
): Promise<SecretChoices | undefined> {
  if (secrets || !cli.interactive) return { secrets };
  const { items } = await source.transfers.secrets();
  const asked = items.filter(({ guess }) => guess || moves);
  const { readKey } = await import("./prompts.js");
  const choices = { keepSecrets: [] as string[], redactSecrets: [] as string[] };
  for (const [index, secret] of asked.entries()) {
    const keys = {
      ...(secret.guess && { k: "keep" }),
      r: moves ? "redact for good" : "redact in the copy",
      q: "quit",
    };
    const menu = Object.entries(keys).map(([key, does]) => `${style.bold(`[${key}]`)} ${does}`);
    cli.output.print(secret, ({ guess, value, context, places: [first, ...others] }) =>
      lines(
        `\n${index + 1} of ${asked.length}: ${style.bold(value)} ${guess ? "may be a secret" : "is a key"}.`,
        `  ${context}`,
        style.dim(
          `  ${first?.path}:${first?.line}${others.length > 0 ? ` and ${others.length} more` : ""}`,
        ),
        menu.join("  "),
      ),
    );
    const key = (await readKey(Object.keys(keys))) ?? "q";
    if (key === "q") {
      cli.output.print({}, () => "Nothing was done.");
      return undefined;
    }
    choices[key === "k" ? "keepSecrets" : "redactSecrets"].push(secret.id);
  }
  return choices;
}

/** Whether the person, having seen it, lets evidence break. Undefined if they would not. */
export async function askAboutEvidence(cli: Cli, brain: Brain): Promise<boolean | undefined> {
  const { items, total } = await brain.transfers.evidence();
  if (total === 0) return false;
  cli.output.print({ items: items.slice(0, EVIDENCE_SHOWN) }, (shown) =>
    lines(
      ...shown.items.map((one) => `${one.title} (${one.ref}, in ${one.brain}) cites ${one.cites}`),
    ),
  );
  const action = `move it, although ${count(total, "citation")} will no longer open`;
  return (await cli.agrees(action)) || undefined;
}
