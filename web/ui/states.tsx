import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useErrorText } from "../i18n/errors.js";
import { useWords } from "../i18n/index.js";
import { Button, CopyButton } from "./button.js";
import { ServerText } from "./server-text.js";

export function Command({ text }: { text: string }) {
  return (
    <div className="command">
      <code>{text}</code>
      <CopyButton text={text} />
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** What will be here, and how it gets here. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="empty">
      <div className="empty-icon">
        <Icon />
      </div>
      <h2>{title}</h2>
      {children && <div className="muted">{children}</div>}
      {action && <div className="row wrap empty-actions">{action}</div>}
    </div>
  );
}

export function Skeleton({ rows = 4 }: { rows?: number }) {
  const lines = Array.from({ length: rows }, (_, index) => index);
  return (
    <div className="skeleton" role="status" aria-label={useWords().loading}>
      {lines.map((line) => (
        <div key={line} />
      ))}
    </div>
  );
}

const calloutIcons = {
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

export function Callout({
  tone = "info",
  title,
  action,
  children,
}: {
  tone?: keyof typeof calloutIcons;
  title?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}) {
  const Icon = calloutIcons[tone];
  return (
    <div className={`callout tone-${tone}`} role={tone === "danger" ? "alert" : undefined}>
      <Icon />
      <div className="callout-text">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {action}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  const words = useWords();
  const { lead, detail, next } = useErrorText(error);
  return (
    <Callout
      tone="danger"
      title={lead}
      action={
        onRetry && (
          <Button size="small" onClick={onRetry}>
            {words.retry}
          </Button>
        )
      }
    >
      {detail && <ServerText text={detail} next={next} />}
    </Callout>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => unknown };
  rows?: number;
  children: (data: T) => ReactNode;
}

/** A skeleton, then the data or the error. What was shown stays when a later read fails. */
export function Loaded<T>({ query: { data, error, refetch }, rows, children }: LoadedProps<T>) {
  return (
    <>
      {error && <ErrorState error={error} onRetry={() => refetch()} />}
      {data === undefined ? !error && <Skeleton rows={rows} /> : children(data)}
    </>
  );
}

export function ProgressBar({
  label,
  done,
  total,
}: {
  label: string;
  done: number;
  total: number;
}) {
  return <progress className="progress" aria-label={label} value={done} max={total || 1} />;
}
