import { actionInput } from "../../../calls/sdk/record-schemas.js";
import type { ActionInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { addListAndShow, addVerbs } from "../item-commands.js";
import { withRecordOptions } from "../record-options.js";
import { renderChange } from "../render/items.js";
import { parseJson } from "../values.js";

export const actions: Define = (command, cli) => {
  const propose = command
    .command("propose")
    .description("Propose an action. Acervo never carries one out")
    .argument("<kind>", "what sort of action, such as send_email")
    .requiredOption("--reason <text>", "why it should be done (required)");
  const { kind: _, reason: __, ...fields } = actionInput.shape;
  withRecordOptions(propose, fields, {
    provider: "the service that would do it",
    account: "the account that would act",
    target: "<ref> what it acts on",
    payload: "<json> its details",
  }).action(
    cli.call(
      (acervo, kind: string, options: { reason: string; payload?: string }) => {
        const payload =
          options.payload === undefined ? undefined : parseJson(options.payload, "--payload");
        return acervo.actions.propose({ ...options, kind, payload } as ActionInput);
      },
      (action) => renderChange("Proposed", action),
    ),
  );
  addListAndShow(command, cli, "actions", "Agents propose them, as `acervo actions propose` does.");
  addVerbs(command, cli, "actions", {
    approve: ["Approve an action, which makes a task", "Approved"],
    reject: ["Turn down an action", "Rejected"],
  });
};

export const tasks: Define = (command, cli) => {
  addListAndShow(command, cli, "tasks", "`acervo actions approve REF` makes one.");
  addVerbs(command, cli, "tasks", {
    done: ["Mark a task as done", "Finished"],
    dismiss: ["Close a task without doing it", "Dismissed"],
  });
};
