import { Download, LogOut } from "lucide-react";
import { useState } from "react";
import { useStatus } from "../../api.js";
import { signOut } from "../../app/session.js";
import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { language, theme } from "../../preferences.js";
import { useStore } from "../../store.js";
import { useExport } from "../../transfer-questions.js";
import {
  BrainSelect,
  Button,
  confirm,
  List,
  ListRow,
  Section,
  Segmented,
  TextField,
  toast,
} from "../../ui/index.js";
import { hasUnsavedDocuments } from "../../unsaved.js";
import { ConfigForm } from "./config-form.js";
import { messages } from "./messages.js";

const languages = [
  { value: "en", label: "English" },
  { value: "es", label: "Español" },
] as const;

function WorkspaceSettings() {
  const t = useMessages(messages);
  const { isOwner } = useMe();
  const dir = useStatus().data?.dir;
  return (
    <>
      <Section title={t.workspace} description={<span className="mono">{dir}</span>}>
        <ConfigForm>
          {(bind) => (
            <TextField
              label={isOwner ? t.person : t.ownerName}
              hint={isOwner && t.personHint}
              {...bind("person")}
            />
          )}
        </ConfigForm>
      </Section>
      <Section title={t.limits} description={t.limitsBody}>
        <ConfigForm>
          {(bind) => (
            <>
              <TextField label={t.workspaceLimit} inputMode="numeric" {...bind("limits.brains")} />
              <TextField
                label={t.memberLimit}
                inputMode="numeric"
                {...bind("limits.brainsPerMember")}
              />
            </>
          )}
        </ConfigForm>
      </Section>
    </>
  );
}

export function General() {
  const t = useMessages(messages);
  const { isAdmin } = useMe();
  const [brain, setBrain] = useState("");
  const exporting = useExport();
  async function leave() {
    const question = {
      title: t.unsavedTitle,
      body: t.unsavedBody,
      action: t.signOut,
      danger: true,
    };
    if (!hasUnsavedDocuments() || (await confirm(question))) await signOut();
  }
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
      {isAdmin && <WorkspaceSettings />}
      <Section title={t.export} description={t.exportBody}>
        <div className="row wrap">
          <BrainSelect all hideLabel value={brain} onChange={setBrain} />
          <Button
            icon={Download}
            busy={exporting.isPending}
            onClick={() => exporting.start(brain || undefined)}
          >
            {t.download}
          </Button>
        </div>
        {exporting.dialog}
      </Section>
      <Section
        title={t.session}
        description={t.sessionBody}
        actions={
          <Button icon={LogOut} onClick={() => leave().catch(toast.error)}>
            {t.signOut}
          </Button>
        }
      />
    </>
  );
}
