import type { Item } from "../../../src/index.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { Badge, Time } from "../../ui/index.js";
import { appName } from "./apps.js";
import { messages } from "./messages.js";

export function ChatFacts({ chat }: { chat: Item }) {
  const t = useMessages(messages);
  const format = useFormat();
  const { category: app, project, messageCount = 0 } = chat;
  return (
    <>
      <Badge tone={app === "acervo" ? "accent" : "neutral"}>{appName(app)}</Badge>
      {project && <span title={project}>{format.fileName(project)}</span>}
      <span>{t.messageCount(messageCount)}</span>
      <Time at={chat.created} />
    </>
  );
}
