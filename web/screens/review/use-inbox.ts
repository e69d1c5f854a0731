import { useEffect, useState } from "react";
import type { ItemType, ReviewItem } from "../../../src/index.js";
import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMayIn } from "../../me.js";
import { useMediaQuery } from "../../preferences.js";
import { setParams, useParams } from "../../router.js";
import { toast } from "../../ui/index.js";
import { messages } from "./messages.js";
import { keyOf, sortOf, takesYes } from "./sort-of.js";
import { type Answer, useDecisions } from "./use-decisions.js";
import { useReadVersions } from "./use-read-versions.js";

/** Opening evidence and finding similar records costs time for each item. */
const PAGE = 25;
const FEW_LEFT = 5;
/** How far down the inbox a linked item is looked for. */
const MOST_SOUGHT = 200;

const open = (item: ReviewItem | undefined, replace = true) =>
  setParams(
    { ref: item?.ref, in: item?.type === "conversation" ? item.brain : undefined },
    { replace },
  );

/** What waits, which item is open, which are ticked, and the ways to change those. */
export function useInbox(brain: string | undefined, type: ItemType | undefined, chatter: boolean) {
  const t = useMessages(messages);
  const params = useParams();
  const isPhone = useMediaQuery("(max-width: 800px)");
  const query = usePages(["review.list", brain, type, chatter], (cursor) =>
    (brain ? api.brain(brain) : api).review.list({ type, chatter, cursor, limit: PAGE }),
  );
  const { leaving, progress, isMeant, send } = useDecisions();
  const [ticks, setTicks] = useState<string[]>([]);
  const loaded = query.data?.items ?? [];
  const items = loaded.filter((item) => !leaving.includes(keyOf(item)));
  const mayReviewIn = useMayIn("review");
  const mayDecide = (item: ReviewItem) => mayReviewIn(item.brain);
  const decidable = items.filter(mayDecide);
  const ticked = decidable.filter((item) => ticks.includes(keyOf(item)));
  const current = items.find(
    ({ ref, brain }) => ref === params.ref && brain === (params.in ?? brain),
  );
  const { hasChanged, markRead } = useReadVersions(current ? [current, ...ticked] : ticked);

  const isSought = params.ref !== undefined && !current && items.length < MOST_SOUGHT;
  const wantsMore = query.hasNextPage && !query.isError && (isSought || items.length < FEW_LEFT);
  useEffect(() => {
    if (query.isFetching) return;
    if (wantsMore) void query.fetchNextPage();
    // The address names the open item, so that one arriving cannot take its place under a key.
    else if (!current && !isPhone && items[0]) open(items[0]);
  });

  async function decideAsRead(chosen: ReviewItem[], answer: Answer): Promise<void> {
    if (chosen.length === 0 || !chosen.every(mayDecide)) return;
    if (!(await isMeant(chosen, answer))) return;
    const keys = chosen.map(keyOf);
    const stays = (item: ReviewItem) => !keys.includes(keyOf(item));
    const sent = send(chosen, answer);
    if (current && !stays(current)) {
      open(items.slice(items.indexOf(current)).find(stays) ?? items.filter(stays).at(-1));
    }
    setTicks((all) => all.filter((key) => !keys.includes(key)));
    await sent;
  }

  async function decide(chosen: ReviewItem[], answer: Answer): Promise<void> {
    const unread = chosen.filter(hasChanged).length;
    if (unread > 0) toast(t.leftUnread(unread));
    // Files in doubt, and questions about projects, are settled one by one.
    const isAnswered = (item: ReviewItem) =>
      chosen.length === 1
        ? takesYes(item) || answer === "reject"
        : takesYes(item) && sortOf(item) !== "project";
    if (!chosen.every(isAnswered)) toast(t.leftUnsettled);
    await decideAsRead(
      chosen.filter((item) => !hasChanged(item) && isAnswered(item)),
      answer,
    );
  }

  return {
    query,
    items,
    total: (query.data?.total ?? 0) - (loaded.length - items.length),
    current,
    mayDecide,
    decidable,
    ticked,
    progress,
    decide,
    decideAsRead,
    hasChanged,
    markRead,
    open: (item?: ReviewItem) => open(item, false),
    step(by: number) {
      const next = items[current ? items.indexOf(current) + by : 0];
      if (next) open(next);
      else if (by > 0 && query.hasNextPage) void query.fetchNextPage();
    },
    tick(item: ReviewItem) {
      const key = keyOf(item);
      setTicks((all) => (all.includes(key) ? all.filter((each) => each !== key) : [...all, key]));
    },
    tickAll: (on: boolean) => setTicks(on ? decidable.map(keyOf) : []),
  };
}

export type Inbox = ReturnType<typeof useInbox>;
