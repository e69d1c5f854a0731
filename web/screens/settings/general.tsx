import { Download, LogOut, Upload } from "lucide-react";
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
  ServerText,
  Switch,
  TextField,
  toast,
} from "../../ui/index.js";
import { hasUnsavedDocuments } from "../../unsaved.js";
import { Importer } from "../notes/import/importer.js";
import { asSwitch, ConfigForm } from "./config-form.js";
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
      <Section title={t.rules}>
        <ConfigForm>
          {(bind) => (
            <>
              <TextField
                label={t.rateLimit}
                hint={t.rateLimitHint}
                inputMode="numeric"
                {...bind("tokens.rateLimit")}
              />
              <Switch label={t.remind} {...asSwitch(bind("hooks.remind"))} />
              <Switch label={t.allowPrivate} {...asSwitch(bind("crawl.allowPrivate"))} />
            </>
          )}
        </ConfigForm>
      </Section>
    </>
  );
}

function TerminalWork() {
  const t = useMessages(messages);
  return (
    <Section title={t.terminal}>
      <List>
        {t.terminalWork.map(([what, why]) => (
          <ListRow key={what} title={what}>
            <p className="muted small">
              <ServerText text={why} />
            </p>
          </ListRow>
        ))}
      </List>
    </Section>
  );
}

export function General() {
  const t = useMessages(messages);
  const { isAdmin, hasAccount } = useMe();
  const [isRestoring, setRestoring] = useState(false);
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
          {hasAccount && (
            <Button icon={Upload} onClick={() => setRestoring(true)}>
              {t.restore}
            </Button>
          )}
        </div>
        {exporting.dialog}
        {isRestoring && <Importer open onClose={() => setRestoring(false)} />}
      </Section>
      {isAdmin && <TerminalWork />}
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
