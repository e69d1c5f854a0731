import type { ImportReport, Progress } from "../../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../../i18n/index.js";
import { Button, Dialog, ServerText, ShowMore, useReveal } from "../../../ui/index.js";
import { messages } from "./messages.js";
import "./import.css";

export function ImportProgress({ label, progress }: { label: string; progress?: Progress }) {
  const t = useMessages(messages);
  return (
    <div className="import-progress stack tight">
      <div className="row between small">
        <span role="status">{label}</span>
        {progress && <span className="muted">{t.progress(progress.done, progress.total)}</span>}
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
  report: ImportReport;
  onClose(): void;
}

export function ReportDialog({ title, report, onClose }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const { imported, updated, unchanged, attachments, redacted, skipped } = report;
  const others = { updated, unchanged, attachments, redacted, skipped: skipped.length };
  const names = Object.keys(others) as (keyof typeof others)[];
  const counts = [
    { label: t.added, count: imported - updated },
    ...names.map((name) => ({ label: t[name], count: others[name] })).filter(({ count }) => count),
  ];
  return (
    <Dialog
      title={title}
      description={t.stored(report.brain)}
      onClose={onClose}
      actions={
        <Button variant="primary" data-autofocus onClick={onClose}>
          {words.done}
        </Button>
      }
    >
      <dl className="import-counts">
        {counts.map(({ label, count }) => (
          <div key={label}>
            <dt className="muted small">{label}</dt>
            <dd>{format.number(count)}</dd>
          </div>
        ))}
      </dl>
      <Remarks title={t.skipped} lines={skipped.map(({ path, reason }) => `${path}: ${reason}`)} />
      <Remarks title={t.warnings} lines={report.warnings} />
    </Dialog>
  );
}
