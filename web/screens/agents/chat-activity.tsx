import type { ChatActivity } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { RefLink, Section, ShowMore, useReveal } from "../../ui/index.js";
import { messages } from "./messages.js";

function Refs({ refs }: { refs: string[] }) {
  const shown = useReveal(refs, 10);
  return (
    <>
      <ul className="stack tight">
        {shown.items.map((ref) => (
          <li key={ref}>
            <RefLink to={ref} />
          </li>
        ))}
      </ul>
      <ShowMore query={shown} />
    </>
  );
}

const moments = ["start", "prompt", "tool"] as const;

/** What memory did in one chat. */
export function ChatActivityView({ activity }: { activity: ChatActivity[] }) {
  const t = useMessages(messages);
  const refsOf = (keeps: (one: ChatActivity) => boolean) => [
    ...new Set(activity.filter(keeps).flatMap(({ refs }) => refs)),
  ];
  const told = moments
    .map((moment) => ({ moment, refs: refsOf((one) => one.moment === moment) }))
    .filter(({ refs }) => refs.length > 0);
  const lookups = activity.filter(({ kind }) => kind === "lookup");
  const saved = refsOf(({ kind }) => kind === "saved");
  const nothing = <p className="muted">{t.nothing}</p>;
  return (
    <>
      <Section title={t.told}>
        {told.length === 0 && nothing}
        {told.map(({ moment, refs }) => (
          <div key={moment} className="stack tight">
            <span className="muted small">{t.moments[moment]}</span>
            <Refs refs={refs} />
          </div>
        ))}
      </Section>
      <Section title={t.lookedUp}>
        {lookups.length === 0 && nothing}
        {lookups.map(({ at, tool = "", query, refs }) => (
          <div key={`${at} ${query}`} className="stack tight">
            <span className="muted small">
              {query ? <q>{query}</q> : t.toolName(tool)} · {t.found(refs.length)}
            </span>
            <Refs refs={refs} />
          </div>
        ))}
      </Section>
      <Section title={t.savedInChat}>{saved.length > 0 ? <Refs refs={saved} /> : nothing}</Section>
    </>
  );
}
