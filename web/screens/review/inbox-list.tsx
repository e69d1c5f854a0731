import type { ReviewItem } from "../../../src/index.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import {
  Badge,
  Button,
  Checkbox,
  GeneratedTitle,
  Kbd,
  List,
  ListRow,
  ProgressBar,
  ShowMore,
} from "../../ui/index.js";
import { messages } from "./messages.js";
import { SortBadge } from "./sort-badge.js";
import { keyOf, sortOf } from "./sort-of.js";
import type { Inbox } from "./use-inbox.js";

function BulkBar({ inbox }: { inbox: Inbox }) {
  const t = useMessages(messages);
  const { items, decidable, ticked, total, progress } = inbox;
  const some = ticked.length > 0;
  return (
    <div className="review-bulk">
      <div className="row between">
        <Checkbox
          label={items.length < total ? t.selectShown : t.selectAll}
          checked={some && ticked.length === decidable.length}
          disabled={decidable.length === 0}
          onChange={inbox.tickAll}
        />
        <span className="muted" role="status">
          {some ? t.selected(ticked.length) : t.waiting(total)}
        </span>
      </div>
      {some && (
        <div className="row wrap">
          <Button
            size="small"
            variant="primary"
            aria-label={t.confirmSelected}
            onClick={() => inbox.decide(ticked, "accept")}
          >
            {t.yes.memory}
            <Kbd>Y</Kbd>
          </Button>
          <Button
            size="small"
            aria-label={t.rejectSelected}
            onClick={() => inbox.decide(ticked, "reject")}
          >
            {t.no.usual}
            <Kbd>N</Kbd>
          </Button>
        </div>
      )}
      {progress && <ProgressBar label={t.working} {...progress} />}
    </div>
  );
}

function InboxRow({ item, inbox }: { item: ReviewItem; inbox: Inbox }) {
  const t = useMessages(messages);
  const format = useFormat();
  const removed = sortOf(item) === "removal" && item.affects;
  const title = removed ? t.remove(removed.title) : item.title;
  const conflicts = item.similar.some(({ relation }) => relation === "conflict");
  const meta = (
    <>
      <SortBadge item={item} />
      {inbox.hasChanged(item) && <Badge tone="warning">{t.justChanged}</Badge>}
      {conflicts && <Badge tone="warning">{t.relations.conflict}</Badge>}
      <span>
        {item.brain} · {format.author(item.author)}
      </span>
    </>
  );
  return (
    <ListRow
      title={removed ? title : <GeneratedTitle item={item} />}
      meta={meta}
      selected={item === inbox.current}
      onClick={() => inbox.open(item)}
      leading={
        inbox.mayDecide(item) && (
          <Checkbox
            hideLabel
            label={t.select(title)}
            checked={inbox.ticked.includes(item)}
            onChange={() => inbox.tick(item)}
          />
        )
      }
    />
  );
}

export function InboxList({ inbox }: { inbox: Inbox }) {
  const t = useMessages(messages);
  return (
    <div className="review-inbox">
      <BulkBar inbox={inbox} />
      <div className="review-rows">
        <List plain label={t.inbox}>
          {inbox.items.map((item) => (
            <InboxRow key={keyOf(item)} item={item} inbox={inbox} />
          ))}
        </List>
        <ShowMore query={inbox.query} />
      </div>
      <p className="meta review-keys">
        <span>
          <Kbd>J</Kbd> <Kbd>K</Kbd> {t.keys.move}
        </span>
        <span>
          <Kbd>X</Kbd> {t.keys.select}
        </span>
        <span>
          <Kbd>A</Kbd> {t.keys.all}
        </span>
      </p>
    </div>
  );
}
