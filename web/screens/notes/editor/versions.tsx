import { diffLines } from "diff";
import { useMemo } from "react";
import type { Content } from "./drafts.js";

const DIFF_MS = 500;

type Version = Content & { label: string };

/** Two versions side by side, with the lines that only one has marked. */
export function Versions({ left, right }: { left: Version; right: Version }) {
  const parts = useMemo(
    () => diffLines(`${left.text}\n`, `${right.text}\n`, { timeout: DIFF_MS }),
    [left.text, right.text],
  );
  const side = (version: Version, lacks: "added" | "removed") => (
    <section>
      <h3>{version.label}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must by keyboard too. */}
      <pre tabIndex={0}>
        <strong>{left.title === right.title ? version.title : <mark>{version.title}</mark>}</strong>
        {parts?.map(({ added, removed, value }, index) => {
          if ({ added, removed }[lacks]) return null;
          return added || removed ? <mark key={index}>{value}</mark> : value;
        }) ?? version.text}
      </pre>
    </section>
  );
  return (
    <div className="doc-versions">
      {side(left, "added")}
      {side(right, "removed")}
    </div>
  );
}
