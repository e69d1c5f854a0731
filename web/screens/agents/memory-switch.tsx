import { api, useAction, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Loaded, Switch } from "../../ui/index.js";
import { messages } from "./messages.js";

/** For one agent, or without one for all. */
export function MemorySwitch({ agent }: { agent?: string }) {
  const t = useMessages(messages);
  const settings = useApi(["agents.settings", agent], () => api.agents.settings({ agent }));
  const turn = useAction((memory: boolean) => api.agents.settings({ agent, memory }), {
    success: ({ memory }) => (memory ? t.on : t.off),
  });
  return (
    <Loaded query={settings} rows={1}>
      {({ memory, memoryForAll }) => {
        const isOverridden = agent !== undefined && !memoryForAll;
        return (
          <Switch
            label={agent ? t.memoryForOne : t.memoryForAll}
            hint={isOverridden ? t.offForAll : t.switchHelp}
            checked={turn.isPending ? turn.variables : memory}
            disabled={isOverridden}
            onChange={turn.mutate}
          />
        );
      }}
    </Loaded>
  );
}
