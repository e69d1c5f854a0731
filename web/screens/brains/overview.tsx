import { useIsMutating } from "@tanstack/react-query";
import { useState } from "react";
import type { BrainInfo, Recall } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { may, useMe } from "../../me.js";
import { Card, ErrorState, Segmented, ServerText } from "../../ui/index.js";
import { Access } from "./access.js";
import { messages } from "./messages.js";
import { Place } from "./place.js";
import { Projects } from "./projects.js";

const recalls = ["always", "normal", "never"] as const;
const usualCounts = ["memory", "fact", "note"] as const;
const otherCounts = ["article", "conversation", "file"] as const;

function RecallChoice({ brain }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const { isAdmin } = useMe();
  const [asked, setAsked] = useState<Recall>();
  const change = useAction((recall: Recall) => api.brains.edit(brain.name, { recall }), {
    success: t.saved,
  });
  function choose(recall: Recall) {
    setAsked(recall);
    change.mutate(recall, { onSettled: () => setAsked(undefined) });
  }
  const recall = asked ?? brain.recall;
  return (
    <Card className="brains-card">
      <h2>{t.recallQuestion}</h2>
      {may(brain, "manage") && (
        <div>
          <Segmented
            label={t.recallQuestion}
            value={recall}
            options={recalls.map((value) => ({ value, label: t.recall[value] }))}
            onChange={choose}
          />
        </div>
      )}
      <p className="muted small">{t.recallHint[recall]}</p>
      {isAdmin && <Projects brain={brain} />}
    </Card>
  );
}

export function Overview({ brain }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const format = useFormat();
  // A write that is under way may be renaming or deleting this brain.
  const enabled = useIsMutating() === 0;
  const shown = useApi(["brains.show", brain.name], () => api.brains.show(brain.name), { enabled });
  const types = [...usualCounts, ...otherCounts.filter((type) => brain.counts[type] > 0)];
  return (
    <div className="brains-overview">
      <Card className="brains-card">
        <h2>{t.contents}</h2>
        <dl className="brains-counts">
          {types.map((type) => (
            <div key={type}>
              <dt className="muted small">{t.counts[type](brain.counts[type])}</dt>
              <dd>{format.number(brain.counts[type])}</dd>
            </div>
          ))}
        </dl>
        <p className="muted small">
          {brain.entries === 0 ? t.noContents : <ServerText text={shown.data?.summary} />}
        </p>
        {shown.error && <ErrorState error={shown.error} />}
      </Card>
      <RecallChoice brain={brain} />
      <Access brain={brain} />
      <Place brain={brain} />
    </div>
  );
}
