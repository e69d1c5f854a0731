import { useState } from "react";
import type { ReviewItem } from "../../../src/index.js";
import { api, useAction, useBrains } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { may } from "../../me.js";
import { setParams, useParams } from "../../router.js";
import { BrainSelect, Loaded, Menu, Page, Select, Split, useHotkey } from "../../ui/index.js";
import { ChatterBatch } from "./chatter-batch.js";
import { Detail } from "./detail.js";
import { EditDialog } from "./edit-dialog.js";
import { EmptyInbox } from "./empty-inbox.js";
import { InboxList } from "./inbox-list.js";
import { messages } from "./messages.js";
import { isEditable, isUpdate, keyOf } from "./sort-of.js";
import type { Answer } from "./use-decisions.js";
import { type Inbox, useInbox } from "./use-inbox.js";
import "./review.css";

const types = ["memory", "fact", "action", "note", "conversation", "proposal"] as const;

function useInboxKeys(inbox: Inbox, edit: (item: ReviewItem) => void): void {
  const { current, ticked, decidable, mayDecide } = inbox;
  const answer = (given: Answer) => (event: KeyboardEvent) => {
    // A key that is held down must not decide items that nobody has read.
    if (event.repeat) return;
    void inbox.decide(ticked.length > 0 || !current ? ticked : [current], given);
  };
  useHotkey(["j", "ArrowDown"], () => inbox.step(1));
  useHotkey(["k", "ArrowUp"], () => inbox.step(-1));
  useHotkey("y", answer("accept"));
  useHotkey("n", answer("reject"));
  useHotkey("r", answer("replace"), { enabled: ticked.length === 0 && !!current?.mayReplace });
  useHotkey("b", answer("keepBoth"), {
    enabled: ticked.length === 0 && !!current && isUpdate(current),
  });
  useHotkey("e", () => current && mayDecide(current) && isEditable(current) && edit(current));
  useHotkey("x", () => current && inbox.tick(current));
  useHotkey("a", () => inbox.tickAll(ticked.length < decidable.length));
  useHotkey("Escape", () => inbox.tickAll(false), { enabled: ticked.length > 0 });
}

export default function ReviewScreen() {
  const t = useMessages(messages);
  const words = useWords();
  const { brain, type: wanted } = useParams();
  const type = types.find((each) => each === wanted);
  const inbox = useInbox(brain, type, wanted === "chatter");
  const { current, total, progress } = inbox;
  const [edited, setEdited] = useState<ReviewItem>();
  useInboxKeys(inbox, setEdited);
  const tidy = useAction(() => (brain ? api.brain(brain) : api).consolidate(), {
    success: (found) => words.andWithdrawn(t.tidied(found.total), found.withdrawn),
  });
  const filter = (name: string) => (value: string) => setParams({ [name]: value, ref: undefined });
  const filters = (
    <div className="row wrap grow" data-hotkeys="">
      <Select<string>
        hideLabel
        label={t.kind}
        value={type ?? (wanted === "chatter" ? wanted : "")}
        onChange={filter("type")}
        options={[
          { value: "", label: t.everything },
          ...types.map((value) => ({ value, label: t.types[value] })),
          { value: "chatter", label: t.types.chatter },
        ]}
      />
      <BrainSelect hideLabel all value={brain} onChange={filter("brain")} />
    </div>
  );
  const brains = useBrains().data?.items ?? [];
  const mayTidy = brains.every((each) => (brain && each.name !== brain) || may(each, "write"));
  const menu = mayTidy && (
    <Menu items={[{ label: t.tidy, disabled: tidy.isPending, onSelect: () => tidy.mutate() }]} />
  );
  return (
    <Page width="full" title={t.title} actions={filters} menu={menu}>
      {!wanted && <ChatterBatch brain={brain} />}
      <Loaded query={inbox.query}>
        {() =>
          total === 0 && !progress ? (
            <EmptyInbox filtered={Boolean(brain || wanted)} />
          ) : (
            <Split
              flush
              list={<InboxList inbox={inbox} />}
              showDetail={current !== undefined}
              onBack={() => inbox.open()}
            >
              {current && (
                <Detail
                  key={keyOf(current)}
                  item={current}
                  showKeys={inbox.ticked.length === 0}
                  onAnswer={(answer) => inbox.decide([current], answer)}
                  hasChanged={inbox.hasChanged(current)}
                  onRead={() => inbox.markRead(current)}
                  onEdit={() => setEdited(current)}
                />
              )}
            </Split>
          )
        }
      </Loaded>
      {edited && (
        <EditDialog
          item={edited}
          onClose={() => setEdited(undefined)}
          onSaved={(items) => items.forEach(inbox.markRead)}
          onConfirm={(items) => inbox.decideAsRead(items, "accept")}
        />
      )}
    </Page>
  );
}
