import type { ReviewItem } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, Callout, StatusBadge } from "../../ui/index.js";
import { Changed } from "./changed.js";
import { messages } from "./messages.js";

interface Props {
  item: ReviewItem;
  fault: NonNullable<ReviewItem["fault"]>;
  mayMend: boolean;
}

/** What is wrong with an item's file, and each way of reading it that can be kept. */
export function Fault({ item, fault: { cause, readings }, mayMend }: Props) {
  const t = useMessages(messages);
  const { ref, brain, version } = item;
  const mend = useAction(
    (keep: number) => api.brain(brain).review.mend(ref, { keep, seen: { [ref]: version } }),
    { success: t.mended },
  );
  const names = readings.length > 1 ? t.sides : [t.reads];
  const [ours, theirs] = readings;
  return (
    <>
      <h2>{item.path.split("/").slice(2).join("/")}</h2>
      <Callout tone="warning">{t.causes[cause]}</Callout>
      {readings.map(({ status, title, text }, at) => (
        <figure key={names[at]} className="review-box" aria-label={names[at]}>
          <figcaption className="row between wrap">
            <span className="row">
              <strong>{names[at]}</strong>
              <StatusBadge status={status} />
            </span>
            {mayMend && (
              <Button size="small" disabled={mend.isPending} onClick={() => mend.mutate(at + 1)}>
                {t.keepThis}
              </Button>
            )}
          </figcaption>
          {!text.startsWith(title.replace(/…$/, "")) && <h3>{title}</h3>}
          <p className="prewrap">
            {ours && theirs && at < 2 ? (
              <Changed before={ours.text} after={theirs.text} side={at ? "after" : "before"} />
            ) : (
              text
            )}
          </p>
        </figure>
      ))}
    </>
  );
}
