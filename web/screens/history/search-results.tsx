import { SearchX } from "lucide-react";
import { useState } from "react";
import { api, useApi } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { href, useParam } from "../../router.js";
import {
  Button,
  EmptyState,
  FoldedHits,
  Highlight,
  List,
  ListRow,
  Loaded,
  Time,
  useDebounced,
} from "../../ui/index.js";
import { messages } from "./messages.js";

const FIRST_HITS = 20;
const MOST_HITS = 100;

export function SearchResults({ words, app }: { words: string; app: string | undefined }) {
  const t = useMessages(messages);
  const { showMore } = useWords();
  const [open] = useParam("ref");
  const query = useDebounced(words);
  const [limit, setLimit] = useState(FIRST_HITS);
  const found = useApi(
    ["history.search", query, app, limit],
    () => api.history.search({ query, app, limit }),
    { keepPrevious: true },
  );
  return (
    <Loaded query={found}>
      {({ hits }) =>
        hits.length === 0 ? (
          <EmptyState icon={SearchX} title={t.noMatch}>
            {t.noMatchHelp}
          </EmptyState>
        ) : (
          <>
            <FoldedHits
              hits={hits}
              list={(some) => (
                <List plain label={t.results}>
                  {some.map((hit) => (
                    <ListRow
                      key={hit.ref + hit.snippet}
                      title={hit.title}
                      description={<Highlight text={hit.snippet} words={query} />}
                      href={href("/history", { app, q: words, ref: hit.ref })}
                      selected={hit.ref === open}
                      meta={
                        <>
                          {hit.speaker && <span>{t.speaker(hit.speaker)}</span>}
                          <Time at={hit.at} />
                        </>
                      }
                    />
                  ))}
                </List>
              )}
            />
            {hits.length === FIRST_HITS &&
              hits.some(({ weak }) => !weak) &&
              limit === FIRST_HITS && (
                <div className="show-more">
                  <Button variant="ghost" onClick={() => setLimit(MOST_HITS)}>
                    {showMore}
                  </Button>
                </div>
              )}
          </>
        )
      }
    </Loaded>
  );
}
