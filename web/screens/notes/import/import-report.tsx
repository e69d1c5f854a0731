import { Link } from "wouter";
import type { ImportReport } from "../../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../../i18n/index.js";
import { useServerWords } from "../../../i18n/server-words.js";
import { Button, Callout, Dialog, ServerText, ShowMore, useReveal } from "../../../ui/index.js";
import { GuessList } from "./guess-list.js";
import { messages } from "./messages.js";
import { SimilarDialog } from "./similar-dialog.js";
import type { ImportWork } from "./use-import.js";
import "./import.css";

export function ImportProgress({
  label,
  work: { progress, stop },
}: {
  label: string;
  work: ImportWork;
}) {
  const t = useMessages(messages);
  const words = useWords();
  return (
    <div className="import-progress stack tight">
      <div className="row between small">
        <span className="grow" role="status">
          {label}
        </span>
        {progress?.unit === "items" && (
          <span className="muted">{t.progress(progress.done, progress.total)}</span>
        )}
        <Button size="small" busy={stop.isPending} onClick={() => stop.mutate()}>
          {words.stop}
        </Button>
      </div>
      <progress
        className="progress"
        aria-label={label}
        value={progress?.done}
        max={progress?.total}
      />
    </div>
  );
}

function Remarks({ title, lines }: { title: string; lines: string[] }) {
  const shown = useReveal([...new Set(lines)]);
  if (lines.length === 0) return null;
  return (
    <section className="stack tight">
      <h3>{title}</h3>
      <ul className="import-remarks small">
        {shown.items.map((line) => (
          <li key={line}>
            <ServerText text={line} />
          </li>
        ))}
      </ul>
      <ShowMore query={shown} />
    </section>
  );
}

interface Props {
  title: string;
  work: ImportWork;
  onClose(): void;
}

/** What an import has to ask, and then its report. */
export function ImportOutcome({ title, work, onClose }: Props) {
  const { report, waiting, isPending, error, answer } = work;
  if (!report) return null;
  if (waiting.length === 0) {
    return <ReportDialog title={title} work={work} report={report} onClose={onClose} />;
  }
  function leave() {
    if (!isPending) answer([]);
    onClose();
  }
  return (
    <SimilarDialog
      files={waiting}
      busy={isPending}
      error={error}
      onAnswer={answer}
      onClose={leave}
    />
  );
}

function ReportDialog({
  title,
  work,
  report,
  onClose,
}: Props & { report: ImportReport & { unit?: string } }) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const { imported, updated, unchanged, attachments, redacted, skipped } = report;
  const translate = useServerWords();
  const areChats = report.unit === "chat";
  const others = { updated, unchanged, attachments, redacted, skipped: skipped.length };
  const names = Object.keys(others) as (keyof typeof others)[];
  const counts = [
    { label: t.added, count: imported - updated },
    ...names.map((name) => ({ label: t[name], count: others[name] })).filter(({ count }) => count),
  ];
  return (
    <Dialog
      title={report.stopped ? t.stopped : title}
      description={areChats ? t.storedChats : report.brain && t.stored(translate(report.brain))}
      onClose={onClose}
      error={work.error}
      actions={
        <Button variant="primary" data-autofocus onClick={onClose}>
          {words.done}
        </Button>
      }
    >
      {report.stopped && <Callout>{t.stoppedBody}</Callout>}
      <dl className="import-counts">
        {counts.map(({ label, count }) => (
          <div key={label}>
            <dt className="muted small">{label}</dt>
            <dd>{format.number(count)}</dd>
          </div>
        ))}
      </dl>
      {areChats && <Link href="/history">{t.openHistory}</Link>}
      <GuessList guesses={report.guesses ?? []} busy={work.isPending} onKeep={work.keep} />
      <Remarks title={t.skipped} lines={skipped.map(({ path, reason }) => `${path}: ${reason}`)} />
      <Remarks title={t.warnings} lines={report.warnings} />
    </Dialog>
  );
}
