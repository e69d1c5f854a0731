import type { ReactNode } from "react";
import { createStore, useStore } from "../store.js";
import { Dialog } from "./dialog.js";

interface Question {
  title: string;
  body?: ReactNode;
  /** The verb on the button that says yes. */
  action: string;
  danger?: boolean;
}

const asked = createStore<(Question & { resolve: (yes: boolean) => void }) | undefined>(undefined);

export function confirm(question: Question): Promise<boolean> {
  asked.get()?.resolve(false);
  return new Promise((resolve) => asked.set({ ...question, resolve }));
}

export function ConfirmHost() {
  const question = useStore(asked);
  if (!question) return null;
  const answer = (yes: boolean) => () => {
    asked.set(undefined);
    question.resolve(yes);
  };
  return (
    <Dialog
      size="small"
      title={question.title}
      description={question.body}
      submitLabel={question.action}
      danger={question.danger}
      onSubmit={answer(true)}
      onClose={answer(false)}
    />
  );
}
