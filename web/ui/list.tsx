import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useWords } from "../i18n/index.js";
import { Link } from "../router.js";
import { Button } from "./button.js";

/** `plain` has no frame, for the side of a Split. */
export function List({
  label,
  plain,
  children,
}: {
  label?: string;
  plain?: boolean;
  children: ReactNode;
}) {
  return (
    <ul className={plain ? "list list-plain" : "list list-framed"} aria-label={label}>
      {children}
    </ul>
  );
}

interface RowProps {
  title: ReactNode;
  description?: ReactNode;
  /** A line of small print: badges, a brain, a time. */
  meta?: ReactNode;
  /** An icon or a checkbox. */
  leading?: ReactNode;
  /** Buttons, which stay clickable above the row's own link. */
  actions?: ReactNode;
  href?: string;
  onClick?: () => void;
  selected?: boolean;
  children?: ReactNode;
}

export function ListRow({ title, href, onClick, selected, ...parts }: RowProps) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) row.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  const target = {
    className: "list-title list-target",
    "aria-current": selected || undefined,
    onClick,
  };
  return (
    <li ref={row} className="list-row" data-selected={selected || undefined}>
      {parts.leading && <div className="list-leading">{parts.leading}</div>}
      <div className="list-main">
        {href && (
          <Link href={href} {...target}>
            {title}
          </Link>
        )}
        {!href && onClick && (
          <button type="button" {...target}>
            {title}
          </button>
        )}
        {!href && !onClick && <div className="list-title">{title}</div>}
        {parts.description && <div className="list-description">{parts.description}</div>}
        {parts.children}
        {parts.meta && <div className="meta">{parts.meta}</div>}
      </div>
      {parts.actions && <div className="list-actions">{parts.actions}</div>}
    </li>
  );
}

/** The foot of a list that was read with `usePages`. */
export function ShowMore({
  query,
}: {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
}) {
  const words = useWords();
  if (!query.hasNextPage) return null;
  return (
    <div className="show-more">
      <Button variant="ghost" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        {words.showMore}
      </Button>
    </div>
  );
}

interface SplitProps {
  list: ReactNode;
  /** The detail. */
  children: ReactNode;
  /** On a phone, shows the detail in place of the list, with a way back. */
  showDetail: boolean;
  onBack: () => void;
  /** Gives the detail no padding and no scrolling, for an editor or a chat. */
  flush?: boolean;
}

export function Split({ list, children, showDetail, onBack, flush }: SplitProps) {
  const words = useWords();
  return (
    <div className="split" data-showing={showDetail ? "detail" : "list"}>
      <div className="split-list">{list}</div>
      <div className="split-detail">
        <div className="split-back">
          <Button variant="ghost" icon={ArrowLeft} onClick={onBack}>
            {words.back}
          </Button>
        </div>
        <div className={flush ? "split-flush" : "split-content"} tabIndex={flush ? undefined : 0}>
          {children}
        </div>
      </div>
    </div>
  );
}
