import { useState } from "react";
import type { KnowledgeBase } from "../../../src/index.js";
import { limits } from "../../../src/limits.js";
import { api } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Checkbox, Dialog, TextField } from "../../ui/index.js";
import { ImportProgress, ReportDialog } from "../notes/import/import-report.js";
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

export function CrawlDialog({ base, onClose }: { base: KnowledgeBase; onClose(): void }) {
  const t = useMessages(messages);
  const { leaveRunning } = useMessages(importMessages);
  const [url, setUrl] = useState("");
  const [within, setWithin] = useState("");
  const [draft, setDraft] = useState(false);
  const [most, setMost] = useState({ maxPages: "200", maxDepth: "5", megabytes: "5", rate: "4" });
  const { action, progress } = useImport(/^Crawling/, () =>
    api.kb.crawl(base.name, url.includes("://") ? url : `https://${url.trim()}`, {
      within: within.trim(),
      draft,
      maxPages: Number(most.maxPages),
      maxDepth: Number(most.maxDepth),
      maxBytes: Math.round(Number(most.megabytes) * MEGABYTE),
      rate: Number(most.rate),
    }),
  );
  if (action.data) return <ReportDialog title={t.crawled} report={action.data} onClose={onClose} />;
  return (
    <Dialog
      title={t.crawl}
      submitLabel={t.crawlStart}
      onSubmit={action.mutate}
      onClose={onClose}
      busy={action.isPending}
      error={action.error}
      cancelLabel={action.isPending ? leaveRunning : undefined}
    >
      {action.isPending && <ImportProgress label={t.crawling} progress={progress} />}
      <fieldset className="import-form stack" disabled={action.isPending}>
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
        {!base.publishOnSave && <Checkbox label={t.asDrafts} checked={draft} onChange={setDraft} />}
      </fieldset>
    </Dialog>
  );
}
