import { useMe } from "../../me.js";
import "./search.css";
import { Search, SearchX } from "lucide-react";
import { useState } from "react";
import type { SearchInput, SearchResult } from "../../../src/index.js";
import { limits } from "../../../src/limits.js";
import { api, useApi } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useParam, useParams } from "../../router.js";
import {
  Button,
  Callout,
  EmptyState,
  FoldedHits,
  LinkButton,
  List,
  Loaded,
  Page,
  SearchField,
  ServerText,
  useDebounced,
} from "../../ui/index.js";
import { Filters } from "./filters.js";
import { GraphFindings } from "./graph-findings.js";
import { HitRow } from "./hit-row.js";
import { messages } from "./messages.js";
import { filterNames, requestOf } from "./request.js";

const PAGE = 20;

function NoHits({ narrowed }: { narrowed: boolean }) {
  const t = useMessages(messages);
  const { isAdmin } = useMe();
  if (narrowed)
    return (
      <EmptyState icon={SearchX} title={t.nothing}>
        {t.nothingBody}
      </EmptyState>
    );
  return (
    <EmptyState
      icon={Search}
      title={t.empty}
      action={
        <>
          <LinkButton variant="primary" href="/notes">
            {t.importNotes}
          </LinkButton>
          {isAdmin && <LinkButton href="/indexes">{t.indexFolder}</LinkButton>}
        </>
      }
    >
      {t.emptyBody}
    </EmptyState>
  );
}

function Hits({ result, request }: { result: SearchResult; request: SearchInput }) {
  const t = useMessages(messages);
  const good = result.hits.filter(({ weak }) => !weak).length;
  return (
    <div className="stack search-hits">
      <p className={good > 0 ? "meta" : "sr-only"} role="status">
        {result.mode === "recall" ? t.newest : t.results(good)}
      </p>
      <FoldedHits
        hits={result.hits}
        list={(hits) => (
          <List>
            {hits.map((hit) => (
              <HitRow
                key={`${hit.brain} ${hit.ref} ${hit.lines} ${hit.snippet}`}
                hit={hit}
                query={request.query}
              />
            ))}
          </List>
        )}
      />
    </div>
  );
}

export default function SearchScreen() {
  const t = useMessages(messages);
  const words = useWords();
  const params = useParams();
  const [query = "", setQuery] = useParam("q", { replace: true });
  const asked = useDebounced(JSON.stringify(requestOf(params)));
  const request: SearchInput = JSON.parse(asked);
  const [more, setMore] = useState({ asked, limit: PAGE });
  const limit = more.asked === asked ? more.limit : PAGE;
  const found = useApi(["search", asked, limit], () => api.search({ ...request, limit }), {
    keepPrevious: true,
  });
  const narrowed = ["q", ...filterNames].some((name) => params[name]);
  return (
    <Page title={t.title}>
      <search className="search-form">
        <SearchField
          label={t.title}
          placeholder={t.placeholder}
          value={query}
          onChange={setQuery}
          autoFocus
        />
        <Filters />
      </search>
      <Loaded query={found}>
        {(result) => (
          <>
            {result.warnings.map((warning) => (
              <Callout key={warning}>
                <ServerText text={warning} />
              </Callout>
            ))}
            <GraphFindings result={result} />
            {result.hits.length > 0 && <Hits result={result} request={request} />}
            {result.hits.length === 0 && !result.communities?.length && (
              <NoHits narrowed={narrowed} />
            )}
            {result.hits.length >= limit &&
              result.hits.some(({ weak }) => !weak) &&
              limit < limits.hits && (
                <div className="show-more">
                  <Button variant="ghost" onClick={() => setMore({ asked, limit: limit + PAGE })}>
                    {words.showMore}
                  </Button>
                </div>
              )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
