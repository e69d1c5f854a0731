import { ScrollText } from "lucide-react";
import { useState } from "react";
import type { Context, Explained } from "../../../src/index.js";
import { api, useApi, useBrains } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import {
  Badge,
  Button,
  EmptyState,
  List,
  ListRow,
  Loaded,
  openRef,
  RefLink,
  Segmented,
  Select,
} from "../../ui/index.js";
import { briefMessages } from "./brief-messages.js";

const PAGE = 100;
const LEFT_OUT = ["room", "chatter", "elsewhere", "loaded", "earlier"];

function Rows({ label, rows }: { label: string; rows: Explained[] }) {
  const t = useMessages(briefMessages);
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <List label={label}>
        {rows.slice(0, shown).map(({ ref, text, section, topic, reasons, of }) => (
          <ListRow
            key={ref}
            title={<span className="agents-text">{text}</span>}
            onClick={() => openRef(ref)}
            meta={
              <>
                <span>{[t.sections[section], topic].filter(Boolean).join(" · ")}</span>
                {reasons.map((reason) => (
                  <Badge key={reason} tone={LEFT_OUT.includes(reason) ? "warning" : "neutral"}>
                    {t.reasons[reason]}
                  </Badge>
                ))}
              </>
            }
            actions={of && <RefLink to={of}>{t.seeOther}</RefLink>}
          />
        ))}
      </List>
      {rows.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>
          {t.more(Math.min(PAGE, rows.length - shown))}
        </Button>
      )}
    </>
  );
}

function Brief({ text, tokens, budget, explained = [] }: Context) {
  const t = useMessages(briefMessages);
  const format = useFormat();
  const [view = "in", setView] = useParam("view");
  const given = explained.filter(({ included }) => included);
  const left = explained.filter(({ included }) => !included);
  const options = [
    { value: "in", label: t.in(given.length) },
    { value: "out", label: t.out(left.length) },
    { value: "text", label: t.text },
  ];
  function panel() {
    if (view === "text" && text) return <p className="mono small agents-text">{text}</p>;
    if (view === "out" && left.length === 0)
      return <EmptyState icon={ScrollText} title={t.nothingOut} />;
    if (view === "out") return <Rows key="out" label={t.out(left.length)} rows={left} />;
    if (given.length > 0) return <Rows key="in" label={t.in(given.length)} rows={given} />;
    return (
      <EmptyState icon={ScrollText} title={t.nothingIn}>
        {t.nothingInHelp}
      </EmptyState>
    );
  }
  return (
    <>
      <div className="row wrap between">
        <Segmented label={t.views} options={options} value={view} onChange={setView} />
        <span className="muted small">{t.size(format.number(tokens), format.number(budget))}</span>
      </div>
      {panel()}
    </>
  );
}

/** The context that an agent's next chat would start with, and why each entry is in it or not. */
export function BriefView({ agent }: { agent: string }) {
  const t = useMessages(briefMessages);
  const [project, setProject] = useParam("project");
  const folders = [...new Set(useBrains().data?.items.flatMap(({ projects }) => projects))].sort();
  const context = useApi(["context", agent, project], () =>
    api.context({ agent, project, explain: true }),
  );
  const options = [
    { value: "", label: t.here },
    ...folders.map((value) => ({ value, label: value })),
  ];
  return (
    <>
      <p className="muted">{t.intro}</p>
      {folders.length > 0 && (
        <Select label={t.project} options={options} value={project ?? ""} onChange={setProject} />
      )}
      <Loaded query={context}>{(loaded) => <Brief {...loaded} />}</Loaded>
    </>
  );
}
