import { Check, Copy, Pencil, Replace, Trash2, X } from "lucide-react";
import type { ReviewItem } from "../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { href, Link } from "../../router.js";
import { Badge, Button, Callout, Kbd, Time } from "../../ui/index.js";
import { Claim } from "./claim.js";
import { Fault } from "./fault.js";
import { messages } from "./messages.js";
import { Related } from "./related.js";
import { SortBadge } from "./sort-badge.js";
import { isEditable, isUpdate, sortOf } from "./sort-of.js";
import { Source } from "./source.js";
import type { Answer } from "./use-decisions.js";

interface Props {
  item: ReviewItem;
  /** While items are ticked, the keys answer for those. */
  showKeys: boolean;
  onAnswer: (answer: Answer) => void;
  onEdit: () => void;
  /** It changed after it was opened or ticked, and takes no answer until `onRead`. */
  hasChanged: boolean;
  onRead: () => void;
}

function Answers({ item, showKeys, onAnswer, onEdit }: Props) {
  const t = useMessages(messages);
  const sort = sortOf(item);
  const removes = sort === "removal";
  const key = (name: string) =>
    showKeys && (
      <span aria-hidden="true">
        <Kbd>{name}</Kbd>
      </span>
    );
  const answer = (given: Answer) => () => onAnswer(given);
  return (
    <div className="review-answers">
      <div className="row wrap">
        {item.mayReplace && (
          <Button
            variant="primary"
            icon={Replace}
            aria-keyshortcuts="r"
            onClick={answer("replace")}
          >
            {t.replace}
            {key("R")}
          </Button>
        )}
        {sort !== "unsettled" && !item.mayReplace && (
          <Button
            variant={removes ? "danger" : "primary"}
            icon={removes ? Trash2 : Check}
            aria-keyshortcuts="y"
            onClick={answer("accept")}
          >
            {t.yes[sort]}
            {key("Y")}
          </Button>
        )}
        {isUpdate(item) && (
          <Button icon={Copy} aria-keyshortcuts="b" onClick={answer("keepBoth")}>
            {t.keepBoth}
            {key("B")}
          </Button>
        )}
        <Button icon={X} aria-keyshortcuts="n" onClick={answer("reject")}>
          {t.no[removes || sort === "doubted" || sort === "project" ? sort : "usual"]}
          {key("N")}
        </Button>
        {isEditable(item) && (
          <Button variant="ghost" icon={Pencil} aria-keyshortcuts="e" onClick={onEdit}>
            {t.edit}
            {key("E")}
          </Button>
        )}
      </div>
      <p className="muted small">{item.mayReplace ? t.updateEffect : t.effects[sort]}</p>
    </div>
  );
}

export function Detail(props: Props) {
  const { item } = props;
  const mayDecide = useMay(item.brain, "review");
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  return (
    <article className="review-detail">
      {mayDecide ? (
        <Answers {...props} />
      ) : (
        <p className="review-answers muted">{t.forReviewers}</p>
      )}
      <div className="review-body stack">
        {mayDecide && props.hasChanged && (
          <Callout
            tone="warning"
            action={
              <Button size="small" onClick={props.onRead}>
                {t.haveRead}
              </Button>
            }
          >
            {t.changedMeanwhile}
          </Callout>
        )}
        <div className="meta">
          <SortBadge item={item} />
          {item.outside && <Badge tone="warning">{words.outside}</Badge>}
          {"captured" in item && <Badge tone="info">{t.captured}</Badge>}
          <Link className="link" href={href("/brains", { brain: item.brain })}>
            {item.brain}
          </Link>
          <span>{format.author(item.author)}</span>
          <Time at={item.created} />
        </div>
        <div className="review-sides">
          <div className="stack">
            {item.fault && (
              <Fault item={item} fault={item.fault} mayMend={mayDecide && !props.hasChanged} />
            )}
            <Claim item={item} />
            <Related item={item} />
          </div>
          <section className="stack" aria-label={words.evidence}>
            <h3 className="review-label">{words.evidence}</h3>
            {item.evidence.length === 0 && <p className="muted">{t.noEvidence}</p>}
            {item.evidence.map((cited) => (
              <Source key={`${cited.ref} ${cited.quote}`} cited={cited} />
            ))}
          </section>
        </div>
      </div>
    </article>
  );
}
