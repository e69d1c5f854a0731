import { Download, LogOut } from "lucide-react";
import { useState } from "react";
import { api, useAction, useStatus } from "../../api.js";
import { signOut } from "../../app/session.js";
import { useMessages } from "../../i18n/index.js";
import { language, theme } from "../../preferences.js";
import { useStore } from "../../store.js";
import {
  BrainSelect,
  Button,
  List,
  ListRow,
  Section,
  Segmented,
  TextField,
  toast,
} from "../../ui/index.js";
import { ConfigForm } from "./config-form.js";
import { messages } from "./messages.js";

const languages = [
  { value: "en", label: "English" },
  { value: "es", label: "Español" },
] as const;

async function download(brain: string): Promise<void> {
  const zip = await api.download({ brain: brain || undefined });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(zip);
  link.download = `${brain || "acervo"}.zip`;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function General() {
  const t = useMessages(messages);
  const [brain, setBrain] = useState("");
  const exporting = useAction(download);
  const themes = (["system", "light", "dark"] as const).map((value) => ({
    value,
    label: t.themes[value],
  }));
  return (
    <>
      <Section title={t.appearance} description={t.appearanceBody}>
        <List>
          <ListRow
            title={t.theme}
            actions={
              <Segmented
                label={t.theme}
                options={themes}
                value={useStore(theme)}
                onChange={theme.set}
              />
            }
          />
          <ListRow
            title={t.language}
            actions={
              <Segmented
                label={t.language}
                options={languages}
                value={useStore(language)}
                onChange={language.set}
              />
            }
          />
        </List>
      </Section>
      <Section
        title={t.workspace}
        description={<span className="mono">{useStatus().data?.dir}</span>}
      >
        <ConfigForm>
          {(bind) => <TextField label={t.person} hint={t.personHint} {...bind("person")} />}
        </ConfigForm>
      </Section>
      <Section title={t.export} description={t.exportBody}>
        <div className="row wrap">
          <BrainSelect all hideLabel value={brain} onChange={setBrain} />
          <Button
            icon={Download}
            busy={exporting.isPending}
            onClick={() => exporting.mutate(brain)}
          >
            {t.download}
          </Button>
        </div>
      </Section>
      <Section
        title={t.session}
        description={t.sessionBody}
        actions={
          <Button icon={LogOut} onClick={() => signOut().catch(toast.error)}>
            {t.signOut}
          </Button>
        }
      />
    </>
  );
}
