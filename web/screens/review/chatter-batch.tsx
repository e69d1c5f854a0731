import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMayIn } from "../../me.js";
import { setParams } from "../../router.js";
import { Button, Callout } from "../../ui/index.js";
import { messages } from "./messages.js";
import { useDecisions } from "./use-decisions.js";

const MOST_SHOWN = 100;

/** All that is probably chatter, as one thing to answer. */
export function ChatterBatch({ brain }: { brain: string | undefined }) {
  const t = useMessages(messages);
  const query = usePages(["review.list", brain, "chatter"], (cursor) =>
    (brain ? api.brain(brain) : api).review.list({ chatter: true, cursor, limit: MOST_SHOWN }),
  );
  const mayReviewIn = useMayIn("review");
  const { progress, send } = useDecisions();
  const items = query.data?.items.filter((item) => mayReviewIn(item.brain)) ?? [];
  if (items.length === 0) return null;
  return (
    <div className="review-chatter">
      <Callout tone="info">
        <details>
          <summary>{t.chatter(items.length)}</summary>
          <ul>
            {items.map(({ ref, text }) => (
              <li key={ref}>{text}</li>
            ))}
          </ul>
          <div className="row wrap">
            <Button
              size="small"
              busy={progress !== undefined}
              onClick={() => send(items, "reject")}
            >
              {t.rejectAll}
            </Button>
            <Button
              size="small"
              variant="ghost"
              onClick={() => setParams({ type: "chatter", ref: undefined })}
            >
              {t.oneByOne}
            </Button>
          </div>
        </details>
      </Callout>
    </div>
  );
}
