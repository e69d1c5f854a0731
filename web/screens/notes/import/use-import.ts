import { useEffect, useRef, useState } from "react";
import { answersTo, waitingIn, withAnswers } from "../../../../src/calls/http/import-answers.js";
import type { ImportOptions, ImportReport, Progress } from "../../../../src/index.js";
import { api, useAction } from "../../../api.js";
import { useMessages } from "../../../i18n/index.js";
import { toast } from "../../../ui/index.js";
import { messages } from "./messages.js";

/** The same report, once some of its guesses have been put back. */
function withOriginals(report: ImportReport, { guesses = [] }: ImportReport): ImportReport {
  const kept = (report.guesses?.length ?? 0) - guesses.length;
  return { ...report, guesses, redacted: Math.max(0, report.redacted - kept) };
}

type Choices = Pick<ImportOptions, "onSimilar" | "replace" | "keepOriginals"> & {
  signal?: AbortSignal;
};
export type ImportWork = ReturnType<typeof useImport>;

/**
 * Runs an import, follows the tasks named, and repeats it with the person's answers. If its dialog
 * is closed, nobody can be asked: both are kept, and a toast gives the end.
 */
export function useImport(task: RegExp, run: (choices: Choices) => Promise<ImportReport>) {
  const t = useMessages(messages);
  const [progress, setProgress] = useState<Progress>();
  const [report, setReport] = useState<ImportReport>();
  const shown = useRef(true);
  const sending = useRef(new AbortController());
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);

  async function follow(choices: Choices) {
    const stop = new AbortController();
    setProgress(undefined);
    api
      .events(
        (event) => event.type === "progress" && task.test(event.task) && setProgress(event),
        stop.signal,
      )
      .catch(toast.error);
    sending.current = new AbortController();
    const result = await run({ ...choices, signal: sending.current.signal }).finally(() =>
      stop.abort(),
    );
    if (shown.current || result.stopped || waitingIn(result).length === 0) return result;
    return withAnswers(result, await run({ onSimilar: "keep-both" }));
  }

  const action = useAction(follow, {
    onSuccess(result, { keepOriginals }) {
      const restored = report && keepOriginals && withOriginals(report, result);
      const whole = restored || (report ? withAnswers(report, result) : result);
      setReport(whole);
      if (!shown.current)
        toast(
          `${whole.stopped ? t.stopped : t.finished}. ${t.summary(whole.imported, whole.skipped.length)}`,
        );
    },
    onError: (error) => shown.current || toast.error(error),
  });
  // What the server has not begun is still being sent.
  const stop = useAction(async () => (await api.stopImports()).stopped || sending.current.abort());
  const waiting = report && !report.stopped ? waitingIn(report) : [];
  return {
    report,
    waiting,
    progress,
    isPending: action.isPending,
    error: sending.current.signal.aborted ? null : action.error,
    stop,
    start: () => action.mutate({ onSimilar: "ask" }),
    answer: (refs: string[]) => action.mutate(answersTo(waiting, refs)),
    keep: (keepOriginals: string[] | true) => action.mutate({ onSimilar: "ask", keepOriginals }),
  };
}
