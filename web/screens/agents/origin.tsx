import { Bot, Folder, Globe } from "lucide-react";
import type { Item } from "../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { Badge, Time } from "../../ui/index.js";
import { messages } from "./messages.js";

interface Props {
  item: Pick<Item, "outside" | "project" | "created">;
  agent?: string | undefined;
}

/** Whose it is, where it holds, and when it began. */
export function Origin({ item: { outside, project, created }, agent }: Props) {
  const t = useMessages(messages);
  const format = useFormat();
  const words = useWords();
  return (
    <>
      {outside && (
        <Badge tone="warning" icon={Globe} title={t.outsideHelp}>
          {words.outside}
        </Badge>
      )}
      {agent && (
        <span className="row tight agents-origin">
          <Bot />
          {agent}
        </span>
      )}
      {project && (
        <span className="row tight agents-origin" title={project}>
          <Folder />
          {format.fileName(project)}
        </span>
      )}
      <Time at={created} />
    </>
  );
}
