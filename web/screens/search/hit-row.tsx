import { TextSearch } from "lucide-react";
import type { Hit } from "../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { setParams } from "../../router.js";
import {
  Badge,
  Highlight,
  IconButton,
  ListRow,
  openRef,
  StatusBadge,
  Time,
  TypeIcon,
} from "../../ui/index.js";
import { usePlaceName } from "../../ui/places.js";
import { isCode, plainSnippet } from "../../ui/plain-snippet.js";
import { messages } from "./messages.js";

const usualStatuses = ["confirmed", "accepted", "published", "active"];
const CODE_LINES = 6;

function placeOf({ type, path, lines }: Hit): string {
  const file = type === "file" ? path : path.replace(/^brains\/[^/]+\//, "");
  return lines ? `${file}:${[...new Set(lines)].join("–")}` : file;
}

export function HitRow({ hit, query }: { hit: Hit; query: string | undefined }) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const place = usePlaceName()(hit);
  const isLong = hit.type === "note" || hit.type === "article";
  const repeatsTitle = hit.snippet.replace(/\.$/, "") === hit.title.replace(/\.$/, "");
  return (
    <ListRow
      leading={<TypeIcon type={hit.type} />}
      title={<Highlight text={hit.title} words={query} />}
      description={
        !repeatsTitle && !isCode(hit) && <Highlight text={plainSnippet(hit)} words={query} />
      }
      onClick={() => openRef(hit.ref)}
      actions={
        isLong && (
          <IconButton
            icon={TextSearch}
            label={t.within}
            onClick={() => setParams({ source: hit.ref })}
          />
        )
      }
      meta={
        <>
          {hit.similarity !== undefined && (
            <span className="search-match">{t.match(format.percent(hit.similarity))}</span>
          )}
          <span>{hit.speaker ?? words.type[hit.type]}</span>
          <span>{hit.brain}</span>
          {hit.type !== "file" && <Time at={hit.at} />}
          {(isLong || hit.type === "file") && <span className="mono">{placeOf(hit)}</span>}
          {place && <span>{place}</span>}
          {!usualStatuses.includes(hit.status) && <StatusBadge status={hit.status} />}
          {hit.pinned && <Badge tone="accent">{words.pinned}</Badge>}
          {hit.outside && <Badge tone="warning">{words.outside}</Badge>}
          {hit.evidenceChanged && <Badge tone="warning">{words.evidenceChanged}</Badge>}
        </>
      }
    >
      {hit.newer?.map(({ ref, text }) => (
        <p key={ref} className="muted small">
          <Badge tone="warning">{t.newer}</Badge> {text}
        </p>
      ))}
      {isCode(hit) && (
        <pre className="search-code">
          <Highlight text={hit.text.split("\n", CODE_LINES).join("\n")} words={query} />
        </pre>
      )}
    </ListRow>
  );
}
