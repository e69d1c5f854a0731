import type { FolderScan } from "../../../src/index.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { useServerWords } from "../../i18n/server-words.js";
import { Callout, Details, ShowMore, useReveal } from "../../ui/index.js";
import { messages } from "./messages.js";

const duration = (seconds: number) =>
  seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;

function Paths({ title, paths }: { title: string; paths: { path: string; reason?: string }[] }) {
  const format = useFormat();
  const explain = useServerWords();
  const shown = useReveal(paths);
  if (paths.length === 0) return null;
  return (
    <details className="indexes-paths">
      <summary>
        {title} <span className="count">{format.number(paths.length)}</span>
      </summary>
      <ul className="small">
        {shown.items.map(({ path, reason }) => (
          <li key={path} className="row between">
            <span className="prewrap">{path}</span>
            {reason && <span className="muted">{explain(reason)}</span>}
          </li>
        ))}
      </ul>
      <ShowMore query={shown} />
    </details>
  );
}

export function ScanSummary({ scan }: { scan: FolderScan }) {
  const t = useMessages(messages);
  const format = useFormat();
  const { keywords, vectors } = scan.seconds;
  return (
    <>
      {scan.files === 0 ? (
        <Callout tone="warning">{t.nothingToIndex}</Callout>
      ) : (
        <Details
          rows={[
            [t.files, format.number(scan.files)],
            [t.size, format.bytes(scan.bytes)],
            [t.chunks, format.number(scan.passages)],
            [t.byWords, duration(keywords)],
            [t.byMeaning, vectors > 0 && duration(keywords + vectors)],
          ]}
        />
      )}
      <Paths title={t.included} paths={scan.included.map((path) => ({ path }))} />
      <Paths title={t.skipped} paths={scan.skipped} />
    </>
  );
}
