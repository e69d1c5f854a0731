import { Brain, Check, CircleSlash, Plus } from "lucide-react";
import { useState } from "react";
import { api, useAction, useBrains } from "../../api.js";
import { fold } from "../../i18n/fold.js";
import { useMessages } from "../../i18n/index.js";
import {
  Badge,
  Button,
  Dialog,
  List,
  ListRow,
  Loaded,
  SearchField,
  TextArea,
  TextField,
} from "../../ui/index.js";
import { messages } from "./messages.js";

const SEARCH_FROM = 8;

interface Props {
  current: string | undefined;
  onChoose: (brain: string | null) => void;
  onClose: () => void;
}

function NewBrain({ onChoose, onClose }: Omit<Props, "current">) {
  const t = useMessages(messages);
  const [name, setName] = useState("");
  const [description, setDescription] = useState("");
  const create = useAction(() => api.brains.create(name, { description }), {
    inlineError: true,
    onSuccess: (brain) => onChoose(brain.name),
  });
  return (
    <Dialog
      title={t.newBrain}
      onClose={onClose}
      onSubmit={() => create.mutate()}
      submitLabel={t.createAndUse}
      submitDisabled={name.trim() === ""}
      busy={create.isPending}
      error={create.error}
    >
      <TextField label={t.name} value={name} onChange={setName} />
      <TextArea label={t.description} rows={2} value={description} onChange={setDescription} />
    </Dialog>
  );
}

export function BrainPicker({ current, onChoose, onClose }: Props) {
  const t = useMessages(messages);
  const brains = useBrains();
  const [isCreating, setCreating] = useState(false);
  const [filter, setFilter] = useState("");
  const fits = (text: string) => fold(text).includes(fold(filter.trim()));
  const choice = (name: string | undefined) => ({
    selected: name === current,
    leading: name === current ? <Check /> : name ? <Brain /> : <CircleSlash />,
    onClick: () => onChoose(name ?? null),
  });
  if (isCreating) return <NewBrain onChoose={onChoose} onClose={() => setCreating(false)} />;
  return (
    <Dialog
      title={t.pick}
      description={t.pickBody}
      onClose={onClose}
      actions={
        <Button icon={Plus} onClick={() => setCreating(true)}>
          {t.newBrain}
        </Button>
      }
    >
      <Loaded query={brains}>
        {({ items }) => (
          <>
            {items.length >= SEARCH_FROM && (
              <SearchField label={t.findBrain} value={filter} onChange={setFilter} />
            )}
            <List label={t.pick}>
              <ListRow title={t.noMemory} description={t.noMemoryBody} {...choice(undefined)} />
              {items
                .filter(({ name, description }) => fits(`${name} ${description}`))
                .map(({ name, description, entries, recall }) => (
                  <ListRow
                    key={name}
                    title={name}
                    description={description}
                    meta={
                      <>
                        <span>{t.entries(entries)}</span>
                        {recall === "always" && <Badge tone="info">{t.always}</Badge>}
                        {recall === "never" && <Badge tone="warning">{t.never}</Badge>}
                      </>
                    }
                    {...choice(name)}
                  />
                ))}
            </List>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
