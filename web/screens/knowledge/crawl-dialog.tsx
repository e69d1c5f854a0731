import { useState } from "react";
import type { KnowledgeBase } from "../../../src/index.js";
import { limits } from "../../../src/limits.js";
import { api, useAction, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { Checkbox, Dialog, Switch, TextField, useUnsent } from "../../ui/index.js";
import { brainDraft } from "../../unsaved.js";
import { ImportOutcome, ImportProgress } from "../notes/import/import-report.js";
import { messages as importMessages } from "../notes/import/messages.js";
import { useImport } from "../notes/import/use-import.js";
import { messages } from "./messages.js";

const MEGABYTE = 1_000_000;
const ranges = [
  { name: "maxPages", min: 1, max: limits.crawlPages },
  { name: "maxDepth", min: 0, max: limits.crawlDepth },
  { name: "megabytes", min: 0.01, max: limits.markupBytes / MEGABYTE, step: "any" },
  { name: "rate", min: 0.01, step: "any" },
] as const;

function PrivateSites() {
  const t = useMessages(messages);
  const setting = useApi(["config.get", "crawl.allowPrivate"], () =>
    api.config.get("crawl.allowPrivate"),
  );
  const change = useAction((on: boolean) => api.config.set("crawl.allowPrivate", String(on)));
  const checked = change.isPending ? change.variables : setting.data?.value === "true";
  return (
    <Switch
      label={t.allowPrivate}
      hint={t.allowPrivateHint}
      checked={checked}
      onChange={change.mutate}
    />
  );
}

export function CrawlDialog({ base, onClose }: { base: KnowledgeBase; onClose(): void }) {
  const t = useMessages(messages);
  const { leaveRunning } = useMessages(importMessages);
  const { isAdmin } = useMe();
  const [url, setUrl] = useUnsent(brainDraft(base.name, "crawl"), "");
  const [within, setWithin] = useState("");
  const [draft, setDraft] = useState(false);
  const [most, setMost] = useState({ maxPages: "200", maxDepth: "5", megabytes: "5", rate: "4" });
  const work = useImport(/^Crawling/, ({ signal: _, ...choices }) =>
    api.kb.crawl(base.name, url.includes("://") ? url : `https://${url.trim()}`, {
      ...choices,
      within: within.trim(),
      draft,
      maxPages: Number(most.maxPages),
      maxDepth: Number(most.maxDepth),
      maxBytes: Math.round(Number(most.megabytes) * MEGABYTE),
      rate: Number(most.rate),
    }),
  );
  if (work.report) return <ImportOutcome title={t.crawled} work={work} onClose={onClose} />;
  return (
    <Dialog
      title={t.crawl}
      submitLabel={t.crawlStart}
      onSubmit={work.start}
      onClose={onClose}
      busy={work.isPending}
      error={work.error}
      cancelLabel={work.isPending ? leaveRunning : undefined}
    >
      {work.isPending && <ImportProgress label={t.crawling} work={work} />}
      <fieldset className="import-form stack" disabled={work.isPending}>
        <TextField
          label={t.url}
          hint={t.urlHint}
          inputMode="url"
          placeholder="https://example.com/docs"
          value={url}
          onChange={setUrl}
          required
        />
        <TextField label={t.within} placeholder="/docs" value={within} onChange={setWithin} />
        <div className="knowledge-limits">
          {ranges.map(({ name, ...range }) => (
            <TextField
              key={name}
              type="number"
              label={t[name]}
              value={most[name]}
              onChange={(value) => setMost({ ...most, [name]: value })}
              required
              {...range}
            />
          ))}
        </div>
        {isAdmin && <PrivateSites />}
        {!base.publishOnSave && <Checkbox label={t.asDrafts} checked={draft} onChange={setDraft} />}
      </fieldset>
    </Dialog>
  );
}
