import { Plug, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { api, useApi, useStatus } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { href } from "../../router.js";
import { Badge, Button, Card, LinkButton, Page, Section, useUnsent } from "../../ui/index.js";
import { Importer } from "../notes/import/importer.js";
import { ChatModelActions } from "../settings/chat-model.js";
import { Connections } from "../settings/connections.js";
import { messages } from "./messages.js";

interface StepProps {
  title: string;
  body: string;
  /** What shows that it worked. */
  outcome: string | false | undefined;
  children: ReactNode;
}

function Step({ title, body, outcome, children }: StepProps) {
  const t = useMessages(messages);
  return (
    <Card>
      <Section
        title={title}
        description={body}
        actions={outcome && <Badge tone="success">{t.done}</Badge>}
      >
        {outcome && <p role="status">{outcome}</p>}
        {children}
      </Section>
    </Card>
  );
}

function AgentStep() {
  const t = useMessages(messages);
  const { isOwner } = useMe();
  const [isChoosing, setChoosing] = useState(false);
  const connections = useApi(["connections.list"], () => api.connections.list()).data?.items ?? [];
  const caller = useApi(["agents.log", "last"], () => api.agents.log({ limit: 1 }), {
    everyMs: 3000,
  }).data?.items[0]?.agent;
  const worker = useApi(["agents.list"], () => api.agents.list(), { enabled: isOwner }).data
    ?.items[0]?.name;
  const names = new Set(
    connections.flatMap(({ state, label }) => (state === "connected" ? label : [])),
  );
  const used = worker ?? caller;
  return (
    <Step
      title={t.agent}
      body={t.agentBody}
      outcome={used ? t.inUse(used) : names.size > 0 && t.connected([...names].join(", "))}
    >
      <div className="row wrap">
        <Button icon={Plug} aria-expanded={isChoosing} onClick={() => setChoosing(!isChoosing)}>
          {t.connect}
        </Button>
        {used && isOwner && (
          <LinkButton
            href={href("/agents", worker ? { agent: worker, tab: "runs" } : { tab: "log" })}
          >
            {t.seeAgents}
          </LinkButton>
        )}
      </div>
      {isChoosing && <Connections />}
    </Step>
  );
}

export default function StartScreen() {
  const t = useMessages(messages);
  const { counts, chat } = useStatus().data ?? {};
  const [isImporting, setImporting] = useState(false);
  const [works, setWorks] = useUnsent("model-works", false);
  const documents = counts ? counts.note + counts.article + counts.file : 0;
  const model = chat?.state === "ready" && chat.model;
  return (
    <Page width="narrow" title={t.title} description={t.intro}>
      <AgentStep />
      <Step
        title={t.documents}
        body={t.documentsBody}
        outcome={documents > 0 && t.imported(documents)}
      >
        <div className="row wrap">
          <Button icon={Upload} onClick={() => setImporting(true)}>
            {t.import}
          </Button>
          {documents > 0 && <LinkButton href="/search">{t.search}</LinkButton>}
        </div>
      </Step>
      <Step title={t.model} body={t.modelBody} outcome={works && model && t.modelSet(model)}>
        <ChatModelActions onTried={setWorks}>
          <LinkButton href={model ? "/chat" : "/settings?tab=models"}>
            {model ? t.chat : t.otherModel}
          </LinkButton>
        </ChatModelActions>
      </Step>
      <Importer open={isImporting} onClose={() => setImporting(false)} />
    </Page>
  );
}
