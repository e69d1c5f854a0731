import { useState } from "react";
import type { ChunkOptions, ChunkPreview as Preview } from "../../../src/index.js";
import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import {
  List,
  ListRow,
  Loaded,
  SearchField,
  ShowMore,
  TypeIcon,
  useDebounced,
  useReveal,
} from "../../ui/index.js";
import { messages } from "./messages.js";

function Matches({ query, onPick }: { query: string; onPick: (ref: string) => void }) {
  const t = useMessages(messages);
  const find = () => api.search({ query, mode: "keyword", types: ["note", "article", "file"] });
  const found = useApi(["search", "sources", query], find, { keepPrevious: true });
  return (
    <Loaded query={found} rows={2}>
      {({ hits }) => {
        const sources = new Map(hits.map((hit) => [hit.ref.replace(/#[^#]*$/, ""), hit]));
        if (sources.size === 0) return <p className="muted">{t.noSource}</p>;
        return (
          <List>
            {[...sources].map(([ref, { title, type }]) => (
              <ListRow
                key={ref}
                leading={<TypeIcon type={type} />}
                title={title}
                onClick={() => onPick(ref)}
              />
            ))}
          </List>
        );
      }}
    </Loaded>
  );
}

function Chunks({ preview }: { preview: Preview }) {
  const t = useMessages(messages);
  const shown = useReveal(
    preview.items.map((chunk, index) => ({ ...chunk, number: index + 1 })),
    10,
  );
  return (
    <>
      <h3 className="prewrap">
        {preview.title} · {t.chunkCount(preview.total)}
      </h3>
      <List label={t.preview}>
        {shown.items.map(({ number, text, lines, page }) => (
          <li key={number} className="list-row stack tight">
            <p className="meta">
              <strong>{number}</strong>
              <span>{t.characterCount(text.length)}</span>
              {lines && (
                <span>
                  {t.lines} {[...new Set(lines)].join("–")}
                </span>
              )}
              {page && (
                <span>
                  {t.page} {page}
                </span>
              )}
            </p>
            <p className="prewrap small">{text}</p>
          </li>
        ))}
      </List>
      <ShowMore query={shown} />
    </>
  );
}

export function ChunkPreview({ options }: { options: ChunkOptions }) {
  const t = useMessages(messages);
  const [source = "", setSource] = useParam("source");
  const [typed, setTyped] = useState("");
  const query = useDebounced(typed.trim());
  const settled = {
    ...options,
    size: useDebounced(options.size, 400),
    overlap: useDebounced(options.overlap, 400),
  };
  const preview = useApi(
    ["index.chunks", source, settled],
    () => api.index.chunks(source, settled),
    { enabled: source !== "", keepPrevious: true },
  );
  function pick(ref: string) {
    setSource(ref);
    setTyped("");
  }
  return (
    <>
      <SearchField label={t.findSource} value={typed} onChange={setTyped} />
      {typed && query && <Matches query={query} onPick={pick} />}
      {source && (
        <Loaded query={preview}>{(data) => <Chunks key={source} preview={data} />}</Loaded>
      )}
    </>
  );
}
