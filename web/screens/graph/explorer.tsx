import { ArrowLeft, Waypoints } from "lucide-react";
import { useState } from "react";
import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { href, setParams, useParams } from "../../router.js";
import { Button, EmptyState, LinkButton, Loaded } from "../../ui/index.js";
import { CommunityDetail } from "./community-detail.js";
import { EntityDetail } from "./entity-detail.js";
import { EntityList } from "./entity-list.js";
import { GraphMap } from "./graph-map.js";
import type { Selection } from "./map/map-view.js";
import { messages } from "./messages.js";

const select = ({ entity, community }: Selection) => setParams({ entity, community });

export function Explorer({ brain }: { brain: string }) {
  const t = useMessages(messages);
  const { entity, community } = useParams();
  const [filter, setFilter] = useState("");
  const mayExtract = useMay(brain, "review");
  const graph = useApi(["graph.export", brain], () => api.brain(brain).graph.export());
  if (graph.data?.entities.length === 0) {
    const extract = mayExtract && (
      <LinkButton href={href("/graph", { brain, tab: "extract" })}>{t.findInDocuments}</LinkButton>
    );
    return (
      <EmptyState icon={Waypoints} title={t.emptyTitle} action={extract}>
        {t.emptyText}
      </EmptyState>
    );
  }
  const chosen = entity ?? community;
  return (
    <Loaded query={graph}>
      {(data) => (
        <div className="graph-explorer">
          <div className="graph-side" key={chosen}>
            {chosen ? (
              <div className="graph-pad stack">
                <div>
                  <Button
                    autoFocus
                    variant="ghost"
                    size="small"
                    icon={ArrowLeft}
                    onClick={() => select({})}
                  >
                    {t.allEntities}
                  </Button>
                </div>
                {entity ? (
                  <EntityDetail brain={brain} name={entity} />
                ) : (
                  <CommunityDetail brain={brain} id={chosen} />
                )}
              </div>
            ) : (
              <EntityList brain={brain} filter={filter} onFilter={setFilter} />
            )}
          </div>
          <GraphMap graph={data} entity={entity} community={community} onSelect={select} />
        </div>
      )}
    </Loaded>
  );
}
