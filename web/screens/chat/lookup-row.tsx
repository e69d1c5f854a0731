import {
  BookOpenText,
  ChevronRight,
  FolderSearch,
  Link2,
  type LucideIcon,
  Search,
} from "lucide-react";
import type { ChatLookup } from "../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { RefLink, WithTitles } from "../../ui/index.js";
import { messages, wordFor } from "./messages.js";

const icons: Record<string, LucideIcon> = {
  search_folders: FolderSearch,
  read: BookOpenText,
  links: Link2,
};

/** What is stored has no id, and its order never changes. */
export const numbered = <T,>(entries: T[]) => entries.map((entry, key) => ({ key, entry }));

export function LookupRow({ lookup: { tool, query, count, hits } }: { lookup: ChatLookup }) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const Icon = icons[tool] ?? Search;
  const subject = tool === "read" ? (hits[0]?.title ?? query) : query;
  return (
    <details className="chat-lookup">
      <summary>
        <Icon />
        <span className="grow truncate" title={subject}>
          {wordFor(t.tools, tool) ?? t.searched}{" "}
          <q>
            <WithTitles text={subject} />
          </q>
        </span>
        <span className="count">{t.results(count)}</span>
        <ChevronRight />
      </summary>
      <ul>
        {hits.length === 0 && <li className="muted">{t.nothing}</li>}
        {numbered(hits).map(({ key, entry: { ref, title, line, similarity, weak } }) => (
          <li key={key}>
            <div className="row between">
              <RefLink to={ref}>{title}</RefLink>
              {weak && <span className="count">{words.weak}</span>}
              {!weak && similarity !== undefined && (
                <span className="count">{t.match(format.percent(similarity))}</span>
              )}
            </div>
            {line !== title && <p className="muted truncate">{line}</p>}
          </li>
        ))}
      </ul>
    </details>
  );
}
