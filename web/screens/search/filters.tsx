import { SlidersHorizontal, X } from "lucide-react";
import { useState } from "react";
import { useMessages, useWords } from "../../i18n/index.js";
import { setParams, useParams } from "../../router.js";
import { BrainSelect, Button, Card, Select, Switch, TextField, Title } from "../../ui/index.js";
import { messages } from "./messages.js";
import { filterNames, moreFilters } from "./request.js";

const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

export function Filters() {
  const t = useMessages(messages);
  const words = useWords();
  const params = useParams();
  const inUse = moreFilters.filter((name) => params[name]).length;
  const [open, setOpen] = useState(inUse > 0);
  const bound = (name: string) => ({
    value: params[name] ?? "",
    onChange: (value: string) => setParams({ [name]: value }, { replace: true }),
  });
  const clear = () => setParams(Object.fromEntries(filterNames.map((name) => [name, undefined])));
  const { action, task, proposal, run, ...types } = words.types;
  const { proposed, stale, superseded, reversed, rejected } = words.status;
  return (
    <>
      <div className="search-filters">
        <Select
          hideLabel
          label={t.mode}
          options={optionsOf(t.modes)}
          {...bound("mode")}
          value={params.mode ?? "hybrid"}
        />
        <BrainSelect hideLabel all {...bound("brain")} />
        <Select
          hideLabel
          label={t.type}
          options={optionsOf({ "": t.anyType, ...types })}
          {...bound("type")}
        />
        <Button icon={SlidersHorizontal} aria-expanded={open} onClick={() => setOpen(!open)}>
          {t.filters}
          {inUse > 0 && <span className="count">{inUse}</span>}
        </Button>
        {params.source && (
          <Button icon={X} onClick={() => setParams({ source: undefined })}>
            <span className="truncate">
              {t.source} <Title of={params.source} />
            </span>
          </Button>
        )}
        {filterNames.some((name) => params[name]) && (
          <Button variant="ghost" onClick={clear}>
            {t.clear}
          </Button>
        )}
      </div>
      {open && (
        <Card className="search-more">
          <TextField type="date" label={t.since} {...bound("since")} />
          <TextField type="date" label={t.before} {...bound("before")} />
          <TextField type="date" label={t.asOf} {...bound("asOf")} />
          <TextField label={t.category} placeholder="work/acme" {...bound("category")} />
          <TextField label={t.tags} placeholder={t.tagsHint} {...bound("tags")} />
          <TextField label={t.entity} {...bound("entity")} />
          <TextField label={t.author} {...bound("author")} />
          <Select
            label={t.status}
            options={optionsOf({ "": t.inForce, proposed, stale, superseded, reversed, rejected })}
            {...bound("status")}
          />
          <Select
            label={t.scope}
            options={optionsOf({ "": t.anyScope, ...words.scope })}
            {...bound("scope")}
          />
          <Switch
            label={t.history}
            checked={Boolean(params.history)}
            onChange={(on) => bound("history").onChange(on ? "1" : "")}
          />
        </Card>
      )}
    </>
  );
}
