import { type ReactNode, useState } from "react";
import type { Setting } from "../../../src/index.js";
import { api, refetchLive, useAction, useApi } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useServerWords } from "../../i18n/server-words.js";
import { Button, ErrorState, Loaded } from "../../ui/index.js";
import { messages } from "./messages.js";

export type Bind = (key: string) => {
  value: string;
  onChange: (value: string) => void;
  error: string | undefined;
};

/** Fields bound to the workspace's settings. Only those that were edited are written. */
export function ConfigForm({ children }: { children: (bind: Bind) => ReactNode }) {
  const t = useMessages(messages);
  const words = useWords();
  const translate = useServerWords();
  const settings = useApi(["config.list"], () => api.config.list());
  const [edits, setEdits] = useState<Record<string, string>>({});

  async function write() {
    const values = Object.entries(edits).map(([key, value]) => [key, value.trim() || null]);
    await api.config.update(Object.fromEntries(values));
    await refetchLive();
  }
  const save = useAction(write, {
    success: words.saved,
    inlineError: true,
    onSuccess: () => setEdits({}),
  });
  function discard() {
    setEdits({});
    save.reset();
  }
  const binder =
    (items: Setting[]): Bind =>
    (key) => {
      const setting = items.find((each) => each.key === key);
      return {
        value: edits[key] ?? setting?.value ?? "",
        onChange: (value) => setEdits((earlier) => ({ ...earlier, [key]: value })),
        error: setting?.overriddenBy
          ? t.overridden(setting.overriddenBy)
          : setting?.problem && translate(setting.problem),
      };
    };
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Loaded query={settings} rows={2}>
        {({ items }) => children(binder(items))}
      </Loaded>
      {save.error && <ErrorState error={save.error} />}
      {Object.keys(edits).length > 0 && (
        <div className="row">
          <Button type="submit" variant="primary" busy={save.isPending}>
            {words.save}
          </Button>
          <Button variant="ghost" onClick={discard}>
            {t.discard}
          </Button>
        </div>
      )}
    </form>
  );
}

export const asSwitch = ({ value, onChange }: ReturnType<Bind>) => ({
  checked: value === "true",
  onChange: (on: boolean) => onChange(String(on)),
});
