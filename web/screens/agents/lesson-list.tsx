import { GraduationCap } from "lucide-react";
import type { Lesson } from "../../../src/index.js";
import { api, useAction, usePages } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import { Button, EmptyState, List, Loaded, ShowMore, Switch, toast } from "../../ui/index.js";
import { EntryRow } from "./entry-row.js";
import { messages } from "./messages.js";

/** Those of one agent, or of all. */
export function LessonList({ agent }: { agent?: string }) {
  const t = useMessages(messages);
  const words = useWords();
  const [retired, setRetired] = useParam("retired", { replace: true });
  const all = retired !== undefined;
  const lessons = usePages(
    ["lessons.list", agent, all],
    (cursor) => api.lessons.list({ agent, all, cursor }),
    { keepPrevious: true },
  );
  const restore = useAction((ref: string) => api.lessons.restore(ref), { success: t.wasRestored });
  const retire = useAction((ref: string) => api.lessons.retire(ref), {
    onSuccess: ({ ref }) =>
      toast(t.wasRetired, { label: words.undo, run: () => restore.mutate(ref) }),
  });
  function row(lesson: Lesson) {
    const [label, step] = lesson.status === "retired" ? [t.restore, restore] : [t.retire, retire];
    const busy = step.isPending && step.variables === lesson.ref;
    const action = (
      <Button size="small" busy={busy} onClick={() => step.mutate(lesson.ref)}>
        {label}
      </Button>
    );
    const whose = agent ? undefined : lesson.agent;
    return <EntryRow key={lesson.ref} entry={lesson} agent={whose} action={action} />;
  }
  return (
    <>
      <div className="row wrap between">
        <span className="muted small">{lessons.data && t.lessonCount(lessons.data.total)}</span>
        <Switch label={t.showRetired} checked={all} onChange={(on) => setRetired(on ? "1" : "")} />
      </div>
      <Loaded query={lessons}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={GraduationCap} title={t.noLessons}>
              {t.noLessonsHelp}
            </EmptyState>
          ) : (
            <List label={t.lessons}>{items.map(row)}</List>
          )
        }
      </Loaded>
      <ShowMore query={lessons} />
    </>
  );
}
