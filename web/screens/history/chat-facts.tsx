import type { Item } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { Badge, Time } from "../../ui/index.js";
import { appName } from "./apps.js";
import { messages } from "./messages.js";

export function ChatFacts({ chat }: { chat: Item }) {
  const t = useMessages(messages);
  const { category: app, project, messageCount = 0 } = chat;
  return (
    <>
      <Badge tone={app === "acervo" ? "accent" : "neutral"}>{appName(app)}</Badge>
      {project && <span title={project}>{project.split(/[\\/]/).at(-1)}</span>}
      <span>{t.messageCount(messageCount)}</span>
      <Time at={chat.created} />
    </>
  );
}
