import { Undo2 } from "lucide-react";
import type { BrainInfo, Item, Page } from "../../../src/index.js";
import { api, useAction, usePages } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { useUndo } from "../../records/use-undo.js";
import { useParam } from "../../router.js";
import {
  Button,
  Checkbox,
  confirm,
  IconButton,
  List,
  ListRow,
  Loaded,
  openRef,
  Section,
  ShowMore,
  StatusBadge,
  Time,
  TypeIcon,
  toast,
} from "../../ui/index.js";
import { messages } from "./messages.js";
import { RecordMeta } from "./record-meta.js";

const groups = {
  tasks: { waits: "open", yes: api.tasks.done, no: api.tasks.dismiss },
  actions: { waits: "proposed", yes: api.actions.approve, no: api.actions.reject },
} as const;
type Group = keyof typeof groups;

function WorkRow({ item, group }: { item: Item; group: Group }) {
  const t = useMessages(messages).work[group];
  const words = useWords();
  const mayDecide = useMay(item.brain, "review");
  const waits = item.status === groups[group].waits;
  const undo = useUndo(item);
  const answer = useAction((given: "yes" | "no"): Promise<Item> => groups[group][given](item.ref), {
    onSuccess: ({ status }) =>
      toast(words.status[status], { label: words.undo, run: () => undo.mutate() }),
  });
  async function askToDecline() {
    if (await confirm({ title: t.ask, body: item.title, action: t.no, danger: true }))
      answer.mutate("no");
  }
  const buttons = (
    <>
      <Button size="small" busy={answer.isPending} onClick={() => answer.mutate("yes")}>
        {t.yes}
      </Button>
      <Button size="small" variant="ghost" onClick={askToDecline}>
        {t.no}
      </Button>
    </>
  );
  return (
    <ListRow
      leading={<TypeIcon type={item.type} />}
      title={item.text || item.title}
      onClick={() => openRef(item.ref)}
      meta={
        <>
          {item.kind && <span>{words.kind(item.kind)}</span>}
          <Time at={item.at} />
          <RecordMeta item={item} />
        </>
      }
      actions={
        mayDecide && waits ? (
          buttons
        ) : (
          <>
            <StatusBadge status={item.status} />
            {mayDecide && (
              <IconButton
                icon={Undo2}
                label={words.undoDecision}
                busy={undo.isPending}
                onClick={() => undo.mutate()}
              />
            )}
          </>
        )
      }
    />
  );
}

function WorkList({ brain, group, all }: { brain: string; group: Group; all: boolean }) {
  const t = useMessages(messages).work[group];
  const status = all ? undefined : groups[group].waits;
  const query = usePages(
    [`${group}.list`, brain, status],
    (cursor): Promise<Page<Item>> => api.brain(brain)[group].list({ status, cursor }),
  );
  return (
    <Section title={t.title}>
      <Loaded query={query} rows={2}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="muted">{t.none}</p>
          ) : (
            <List>
              {items.map((item) => (
                <WorkRow key={item.ref} item={item} group={group} />
              ))}
            </List>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </Section>
  );
}

export function ActionsAndTasks({ brain: { name } }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const [show, setShow] = useParam("show");
  const all = show === "all";
  return (
    <div className="stack loose">
      <WorkList brain={name} group="tasks" all={all} />
      <WorkList brain={name} group="actions" all={all} />
      <Checkbox
        label={t.showClosed}
        checked={all}
        onChange={(on) => setShow(on ? "all" : undefined)}
      />
    </div>
  );
}
