import type { Briefed } from "../../agents/context/brief/brief.js";
import { sectionNames } from "../../agents/context/sections.js";
import { capturedMemories } from "../../agents/store/recall.js";
import { presentAll } from "../../content/records/present.js";
import { judge } from "../../content/related/judge.js";
import { NEIGHBOURS, overlap, statementOf } from "../../content/related/pair-features.js";
import type { Session } from "../../core/access/session.js";
import { isOnlySuggestion } from "../../core/items/captured.js";

const MOST_CAPTURES = 30;

const rank = ({ placing }: Briefed) => sectionNames.indexOf(placing.section);

/**
 * What was captured stays on this device, so a server cannot relate it to its own statements. This
 * does so by their words, and puts each capture before the first statement that it may change.
 */
export async function withCapturedChanges(session: Session, items: Briefed[]): Promise<Briefed[]> {
  if (session.agent === undefined || items.length === 0) return items;
  const { items: captured } = await capturedMemories(session, session.agent, MOST_CAPTURES);
  const own = await presentAll(
    session,
    captured.filter((item) => !isOnlySuggestion(item)),
  );
  const result = [...items];
  const said = new Map(items.map((item) => [item, statementOf(item)]));
  for (const capture of own) {
    const newer = statementOf(capture);
    const nearest = [...said]
      .filter(([item]) => item.created < capture.at)
      .map(([item, older]) => ({ item, older, shared: overlap(newer, older) }))
      .sort((a, b) => b.shared - a.shared)
      .slice(0, NEIGHBOURS);
    const judged = judge(
      newer,
      nearest.map(({ older }) => older),
    );
    const relationOf = new Map(nearest.map(({ item }, at) => [item, judged[at]?.relation]));
    const changed = items.filter((item) =>
      ["replaces", "near"].includes(relationOf.get(item) ?? ""),
    );
    const [first] = changed.toSorted((a, b) => rank(a) - rank(b));
    if (!first) continue;
    const placing = {
      ...first.placing,
      needs: [],
      of: undefined,
      dated: true,
      awaitsReview: false,
    };
    result.splice(result.indexOf(first), 0, {
      ...capture,
      placing: { ...placing, reasons: ["said", "update"] },
    });
    for (const item of changed) {
      const { needs, reasons } = item.placing;
      const doubt = relationOf.get(item) === "replaces" && {
        of: capture.ref,
        reasons: [...reasons, "earlier" as const],
      };
      const { section, topic } = first.placing;
      item.placing = {
        ...item.placing,
        section,
        topic,
        needs: [...needs, capture.ref],
        dated: true,
        ...doubt,
      };
    }
  }
  return result;
}
