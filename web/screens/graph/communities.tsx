import { Boxes, Waypoints } from "lucide-react";
import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { href, useParam } from "../../router.js";
import { EmptyState, LinkButton, List, ListRow, Loaded, ShowMore, Split } from "../../ui/index.js";
import { CommunityDetail } from "./community-detail.js";
import { messages } from "./messages.js";
import { communityHref } from "./places.js";

export function Communities({ brain }: { brain: string }) {
  const t = useMessages(messages);
  const [chosen, choose] = useParam("community");
  const communities = usePages(["communities.list", brain], (cursor) =>
    api.brain(brain).communities.list({ cursor }),
  );
  return (
    <Loaded query={communities}>
      {({ items }) => {
        const shown = chosen ?? items[0]?.id;
        if (!shown)
          return (
            <EmptyState icon={Boxes} title={t.noCommunities}>
              {t.noCommunitiesText}
            </EmptyState>
          );
        const list = (
          <>
            <List plain label={t.communities}>
              {items.map(({ id, title, kind, size }) => (
                <ListRow
                  key={id}
                  title={title}
                  href={communityHref(brain, id)}
                  selected={id === shown}
                  meta={
                    <>
                      <span>{t[kind]}</span>
                      <span>{t.entityCount(size)}</span>
                    </>
                  }
                />
              ))}
            </List>
            <ShowMore query={communities} />
          </>
        );
        return (
          <Split list={list} showDetail={chosen !== undefined} onBack={() => choose(undefined)}>
            <div className="stack" key={shown}>
              <CommunityDetail brain={brain} id={shown} />
              <div>
                <LinkButton icon={Waypoints} href={href("/graph", { brain, community: shown })}>
                  {t.explore}
                </LinkButton>
              </div>
            </div>
          </Split>
        );
      }}
    </Loaded>
  );
}
