import { ArrowLeft } from "lucide-react";
import { Fragment, type ReactNode, useEffect } from "react";
import { Link } from "../router.js";

interface Heading {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

interface PageProps extends Heading {
  /** `full` fills the window and does not scroll: for a Split, an editor or a canvas. */
  width?: "narrow" | "normal" | "full";
  back?: { href: string; label: string };
  /** A `Menu`, which stays beside the title when a phone puts the actions below it. */
  menu?: ReactNode;
}

export function Page(props: PageProps) {
  const { title, description, actions, menu, back, width = "normal", children } = props;
  useEffect(() => {
    document.title = `${title} · Acervo`;
  }, [title]);
  return (
    <div className={`page page-${width}`}>
      <header className="page-header">
        <div className="page-heading">
          {back && (
            <Link href={back.href} className="page-back">
              <ArrowLeft />
              {back.label}
            </Link>
          )}
          <h1>{title}</h1>
          {description && <div className="muted">{description}</div>}
        </div>
        {actions && <div className="row wrap">{actions}</div>}
        {menu && <div className="page-menu">{menu}</div>}
      </header>
      <div className="page-body">{children}</div>
    </div>
  );
}

export function Section({ title, description, actions, children }: Heading) {
  return (
    <section className="section" aria-label={title}>
      <div className="row wrap">
        <div className="page-heading">
          <h2>{title}</h2>
          {description && <div className="muted small">{description}</div>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

export function Card({ className = "", children }: { className?: string; children: ReactNode }) {
  return <div className={`card ${className}`}>{children}</div>;
}

/** Names and values. A row without a value is left out. */
export function Details({ rows }: { rows: [name: string, value: ReactNode][] }) {
  return (
    <dl className="details">
      {rows
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
