import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { Hit } from "../../src/index.js";
import { useWords } from "../i18n/index.js";
import { EmptyState } from "./states.js";

/** Lists the good hits, and folds away those that are only the nearest. */
export function FoldedHits({ hits, list }: { hits: Hit[]; list(hits: Hit[]): ReactNode }) {
  const words = useWords();
  const [good, weak] = [hits.filter((hit) => !hit.weak), hits.filter((hit) => hit.weak)];
  return (
    <>
      {good.length > 0 ? (
        list(good)
      ) : (
        <EmptyState icon={SearchX} title={words.nothingMatchesWell}>
          {words.tryOtherWords}
        </EmptyState>
      )}
      {weak.length > 0 && (
        <details className="weak-hits">
          <summary className="muted small">{words.weakHits(weak.length)}</summary>
          {list(weak)}
        </details>
      )}
    </>
  );
}
