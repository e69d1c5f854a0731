import { Lock, Plus } from "lucide-react";
import { useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { useBrains, useStatus } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { href, Link } from "../../router.js";
import { Badge, Button, Callout, Loaded, Page, Section } from "../../ui/index.js";
import { BrainDialog } from "./brain-dialog.js";
import { messages } from "./messages.js";

function BrainCard({ brain }: { brain: BrainInfo }) {
  const { name, description, recall, entries, owner } = brain;
  const words = useWords();
  const t = useMessages(messages);
  return (
    <Link href={href("/brains", { brain: name })} className="card brains-card">
      <h2>{name}</h2>
      <p className="muted grow">{description || t.noDescription}</p>
      <div className="meta between">
        <span className="grow">{t.entries(entries)}</span>
        {owner && <Badge icon={Lock}>{words.personal}</Badge>}
        {recall !== "normal" && (
          <Badge tone={recall === "never" ? "warning" : "info"}>{t.recalled[recall]}</Badge>
        )}
      </div>
    </Link>
  );
}

function Grid({ brains }: { brains: BrainInfo[] }) {
  return (
    <div className="grid">
      {brains.map((brain) => (
        <BrainCard key={brain.name} brain={brain} />
      ))}
    </div>
  );
}

/** The brains of this device, then those of each server. */
function Places({ brains }: { brains: BrainInfo[] }) {
  const t = useMessages(messages);
  const words = useWords();
  const remotes = useStatus().data?.remotes ?? [];
  if (remotes.length === 0) return <Grid brains={brains} />;
  return [{ name: undefined, reachable: true }, ...remotes].map(({ name, reachable }) => {
    if (name && !reachable) {
      return (
        <Callout key={name} tone="warning" title={t.serverDown(name)}>
          {t.serverDownBody}
        </Callout>
      );
    }
    const held = brains.filter(({ remote }) => remote === name);
    const entries = held.reduce((sum, brain) => sum + brain.entries, 0);
    return (
      <Section
        key={name ?? ""}
        title={name ? t.onServer(name) : t.thisDevice}
        description={words.holdings(held.length, entries)}
      >
        <Grid brains={held} />
      </Section>
    );
  });
}

export function BrainList() {
  const t = useMessages(messages);
  const brains = useBrains();
  const [creating, setCreating] = useState(false);
  const create = useMe().hasAccount && (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      {t.newBrain}
    </Button>
  );
  return (
    <Page title={t.title} description={t.intro} actions={create}>
      <Loaded query={brains}>{({ items }) => <Places brains={items} />}</Loaded>
      {creating && <BrainDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
