import { useCallback } from "react";
import { api, useApi } from "../../../api.js";
import { useMessages, useWords } from "../../../i18n/index.js";
import { setParams } from "../../../router.js";
import { Markdown, openRef, Title, TypeIcon, toast, useDebounced } from "../../../ui/index.js";
import type { Kind } from "./kinds.js";
import { messages } from "./messages.js";

interface Props {
  kind: Kind;
  of: string;
}

function open(kind: Kind, ref: string) {
  if (ref.startsWith(`${kind}:`)) setParams({ ref });
  else openRef(ref);
}

export function Preview({ kind, of, text }: Props & { text: string }) {
  const t = useMessages(messages);
  const settled = useDebounced(text);
  const follow = useCallback(
    (name: string) => api.follow(of, name).then(({ ref }) => open(kind, ref), toast.error),
    [kind, of],
  );
  if (!settled.trim()) return <p className="muted">{t.blank}</p>;
  return <Markdown text={settled} attachedTo={of} onWikilink={follow} />;
}

export function Backlinks({ kind, of }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const links = useApi(["links", of], () => api.links(of)).data?.incoming;
  if (!links) return null;
  const sources = [...new Map(links.map((link) => [link.ref, link])).values()];
  return (
    <section className="doc-backlinks stack tight" aria-label={words.backlinks}>
      <h2>{words.backlinks}</h2>
      {sources.length === 0 && <p className="muted small">{t.noBacklinks}</p>}
      {sources.map(({ ref, title, type }) => (
        <div key={ref} className="row">
          {type && <TypeIcon type={type} />}
          <button type="button" className="link truncate" onClick={() => open(kind, ref)}>
            {title ?? <Title of={ref} />}
          </button>
        </div>
      ))}
    </section>
  );
}
