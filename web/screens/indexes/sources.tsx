import { FolderSearch } from "lucide-react";
import type { ReactNode } from "react";
import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { EmptyState, Loaded } from "../../ui/index.js";
import { Embeddings } from "./embeddings.js";
import { FolderCard } from "./folder-card.js";
import { messages } from "./messages.js";

export function Sources({ add }: { add: ReactNode }) {
  const t = useMessages(messages);
  const folders = useApi(["folders.list"], () => api.folders.list());
  return (
    <Loaded query={folders}>
      {({ items }) =>
        items.length === 0 ? (
          <EmptyState icon={FolderSearch} title={t.emptyTitle} action={add}>
            {t.emptyText}
          </EmptyState>
        ) : (
          <div className="stack">
            <div className="row wrap between">
              <Embeddings brief />
              {add}
            </div>
            {items.map((folder) => (
              <FolderCard key={`${folder.brain} ${folder.path}`} folder={folder} />
            ))}
          </div>
        )
      }
    </Loaded>
  );
}
