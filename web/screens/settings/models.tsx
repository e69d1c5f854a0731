import { useStatus } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import {
  Badge,
  Callout,
  Section,
  Select,
  ServerText,
  Switch,
  TextField,
  type Tone,
} from "../../ui/index.js";
import { ChatModelActions } from "./chat-model.js";
import { asSwitch, type Bind, ConfigForm } from "./config-form.js";
import { messages } from "./messages.js";

const LOCAL_ENDPOINT = "http://localhost:11434/v1";
const tones: Record<string, Tone> = {
  ready: "success",
  remote: "success",
  incomplete: "warning",
  damaged: "danger",
};

function EmbeddingFields({ bind }: { bind: Bind }) {
  const t = useMessages(messages);
  const provider = bind("embeddings.provider");
  const providers = [
    { value: "local", label: t.local },
    { value: "openai", label: t.compatible },
    { value: "off", label: t.off },
  ];
  return (
    <>
      <Select label={t.provider} options={providers} {...provider} />
      {provider.value !== "off" && (
        <TextField
          label={t.model}
          hint={provider.value === "local" && t.localHint}
          {...bind("embeddings.model")}
        />
      )}
      {provider.value === "openai" && (
        <>
          <TextField
            label={t.url}
            required
            placeholder={LOCAL_ENDPOINT}
            {...bind("embeddings.url")}
          />
          <TextField
            label={t.key}
            hint={t.keyHint}
            placeholder="OPENAI_API_KEY"
            {...bind("embeddings.apiKeyEnv")}
          />
        </>
      )}
    </>
  );
}

function ChatFields({ bind }: { bind: Bind }) {
  const t = useMessages(messages);
  const provider = bind("chat.provider");
  const isAnthropic = provider.value === "anthropic";
  const providers = [
    { value: "openai-compatible", label: t.compatible },
    { value: "anthropic", label: "Anthropic" },
    { value: "off", label: t.off },
  ];
  return (
    <>
      <Select label={t.provider} options={providers} {...provider} />
      {provider.value !== "off" && (
        <>
          <div className="grid">
            <TextField label={t.model} {...bind("chat.model")} />
            <TextField
              label={t.url}
              hint={isAnthropic && t.anthropicUrl}
              placeholder={isAnthropic ? "" : LOCAL_ENDPOINT}
              {...bind("chat.url")}
            />
            <TextField
              label={t.key}
              hint={t.keyHint}
              placeholder={isAnthropic ? "ANTHROPIC_API_KEY" : "OPENAI_API_KEY"}
              {...bind("chat.apiKeyEnv")}
            />
            <TextField label={t.timeout} inputMode="numeric" {...bind("chat.timeout")} />
          </div>
          <Switch label={t.tools} hint={t.toolsHint} {...asSwitch(bind("chat.tools"))} />
          <Switch
            label={t.summaries}
            hint={t.summariesHint}
            {...asSwitch(bind("chat.summaries"))}
          />
        </>
      )}
    </>
  );
}

export function Models() {
  const t = useMessages(messages);
  const { chat, model } = useStatus().data ?? {};
  return (
    <>
      <Section
        title={t.chat}
        description={t.chatBody}
        actions={chat && <Badge tone={tones[chat.state]}>{t.chatStates[chat.state]}</Badge>}
      >
        {chat?.problem && (
          <Callout tone="warning">
            <ServerText text={chat.problem} />
          </Callout>
        )}
        <ChatModelActions />
        <ConfigForm>{(bind) => <ChatFields bind={bind} />}</ConfigForm>
      </Section>
      <Section
        title={t.embeddings}
        description={t.embeddingsBody}
        actions={model && <Badge tone={tones[model.state]}>{t.modelStates[model.state]}</Badge>}
      >
        <ConfigForm>{(bind) => <EmbeddingFields bind={bind} />}</ConfigForm>
      </Section>
    </>
  );
}
