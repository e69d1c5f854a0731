import { ThumbsDown, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Run } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, Callout, confirm, Dialog, Loaded, Section, StatusBadge } from "../../ui/index.js";
import { ChatActivityView } from "./chat-activity.js";
import { messages } from "./messages.js";
import { Origin } from "./origin.js";
import { RejectDialog } from "./reject-dialog.js";
import { RunSteps } from "./run-steps.js";

function LessonText({ lessonRef }: { lessonRef: string }) {
  const lesson = useApi(["lessons.show", lessonRef], () => api.lessons.show(lessonRef));
  return (
    <Loaded query={lesson} rows={1}>
      {({ text, status }) => (
        <p className="agents-text">
          {text} {status === "retired" && <StatusBadge status={status} />}
        </p>
      )}
    </Loaded>
  );
}

function RunDetail({ run }: { run: Run }) {
  const t = useMessages(messages);
  const reason = run.decisions.find(({ status }) => status === "rejected")?.reason;
  return (
    <>
      <div className="meta">
        <StatusBadge status={run.status} />
        <Origin item={run} agent={run.agent} />
      </div>
      {reason && (
        <Callout tone="warning" title={t.whyRejected}>
          {reason}
        </Callout>
      )}
      {run.lessons.length > 0 && (
        <Section title={t.learned}>
          {run.lessons.map((ref) => (
            <LessonText key={ref} lessonRef={ref} />
          ))}
        </Section>
      )}
      {run.activity && <ChatActivityView activity={run.activity} />}
      {(!run.activity || run.steps.length > 0) && (
        <Section title={t.steps}>
          <RunSteps steps={run.steps} />
        </Section>
      )}
    </>
  );
}

export function RunDialog({ runRef, onClose }: { runRef: string; onClose: () => void }) {
  const t = useMessages(messages);
  const [isRejecting, setRejecting] = useState(false);
  const remove = useAction(() => api.forget(runRef), { success: t.removed, onSuccess: onClose });
  const run = useApi(["runs.show", runRef], () => api.runs.show(runRef), {
    enabled: !remove.isPending,
  });
  async function askToRemove() {
    const question = {
      title: t.removeTitle,
      body: run.data?.title,
      action: t.remove,
      danger: true,
    };
    if (await confirm(question)) remove.mutate();
  }
  if (isRejecting) return <RejectDialog runRef={runRef} onClose={() => setRejecting(false)} />;
  const actions = run.data && (
    <>
      <Button variant="ghost" icon={Trash2} busy={remove.isPending} onClick={askToRemove}>
        {t.remove}
      </Button>
      {run.data.status !== "rejected" && (
        <Button icon={ThumbsDown} onClick={() => setRejecting(true)}>
          {t.reject}
        </Button>
      )}
    </>
  );
  return (
    <Dialog size="wide" title={run.data?.title ?? t.run} onClose={onClose} actions={actions}>
      <Loaded query={run}>{(data) => <RunDetail run={data} />}</Loaded>
    </Dialog>
  );
}
