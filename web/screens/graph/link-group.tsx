import type { ReactNode } from "react";
import { useFormat } from "../../i18n/index.js";
import { ShowMore, useReveal } from "../../ui/index.js";

/** A heading over a list that may be long. `children` gives each entry's `<li>`. */
export function LinkGroup<T>({
  title,
  entries,
  children,
}: {
  title: string;
  entries: T[];
  children: (entry: T) => ReactNode;
}) {
  const format = useFormat();
  const shown = useReveal(entries, 20);
  if (entries.length === 0) return null;
  return (
    <div className="stack tight">
      <h3>
        {title} <span className="count">{format.number(entries.length)}</span>
      </h3>
      <ul className="graph-links">{shown.items.map(children)}</ul>
      <ShowMore query={shown} />
    </div>
  );
}
