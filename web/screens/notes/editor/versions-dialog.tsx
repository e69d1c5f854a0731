import { useState } from "react";
import { useAction, usePages } from "../../../api.js";
import { useFormat, useMessages, useWords } from "../../../i18n/index.js";
import { Button, confirm, Dialog, Loaded, Select, ShowMore } from "../../../ui/index.js";
import type { Content } from "./drafts.js";
import { callsFor, type Kind, kinds } from "./kinds.js";
import { messages } from "./messages.js";
import { Versions } from "./versions.js";

interface Props {
  kind: Kind;
  of: string;
  saved: Content;
  onClose(): void;
}

/** What imports have replaced in a note or article, beside what it says now. */
export function VersionsDialog({ kind, of, saved, onClose }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const calls = callsFor(kind);
  const query = usePages([`${kinds[kind]}.versions`, of], (cursor) =>
    calls.versions(of, { cursor }),
  );
  const [chosen, setChosen] = useState<string>();
  const items = query.data?.items ?? [];
  const version = items.find(({ id }) => id === chosen) ?? items[0];
  const restore = useAction((id: string) => calls.restore(of, id), { onSuccess: onClose });
  const removal = useAction((id: string) => calls.removeVersion(of, id));
  async function remove(id: string) {
    const question = { title: t.removeVersion, action: words.delete, danger: true };
    if (await confirm(question)) removal.mutate(id);
  }
  const options = items.map(({ id, replaced, author }) => ({
    value: id,
    label: t.versionLabel(author.replace(/^\w+:/, ""), format.dateTime(replaced)),
  }));
  return (
    <Dialog
      size="wide"
      title={t.versions}
      onClose={onClose}
      actions={
        version && (
          <>
            <Button busy={removal.isPending} onClick={() => remove(version.id)}>
              {words.delete}
            </Button>
            <Button
              variant="primary"
              busy={restore.isPending}
              onClick={() => restore.mutate(version.id)}
            >
              {t.restore}
            </Button>
          </>
        )
      }
    >
      <Loaded query={query}>
        {() =>
          version ? (
            <>
              <Select label={t.version} value={version.id} onChange={setChosen} options={options} />
              <Versions
                left={{ ...version, label: t.earlier }}
                right={{ ...saved, label: t.theirs }}
              />
            </>
          ) : (
            <p className="muted">{t.noVersions}</p>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </Dialog>
  );
}
