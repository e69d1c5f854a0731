import { useEffect, useState } from "react";
import { AcervoError } from "../../../../src/errors.js";
import type { Item } from "../../../../src/index.js";
import { queryClient, refetchLive, useAction } from "../../../api.js";
import { useMessages } from "../../../i18n/index.js";
import { paramOf, setParams } from "../../../router.js";
import { toast } from "../../../ui/index.js";
import { type Content, type Draft, draftOf, setDraft, useDrafts } from "./drafts.js";
import { callsFor, type Kind, kinds } from "./kinds.js";
import { messages } from "./messages.js";

type Source = Content & Pick<Item, "brain" | "category" | "tags">;

export const showKey = (kind: Kind, ref: string) => [`${kinds[kind]}.show`, ref];
export const lastSaved = (kind: Kind, ref: string) =>
  queryClient.getQueryData<Item>(showKey(kind, ref));
export const failedWith = (error: unknown, code: AcervoError["code"]) =>
  error instanceof AcervoError && error.code === code;

const contentOf = ({ title, text }: Content): Content => ({ title, text });
/** Saving trims the ends, and that must not pull the text from under the cursor. */
const same = (a: Content, b: Content) =>
  a.title.trim() === b.title.trim() && a.text.trimEnd() === b.text.trimEnd();

/** What is shown and typed in one note or article, and the ways to save it. */
export function useEditing(kind: Kind, ref: string, saved: Source) {
  const t = useMessages(messages);
  const draft = useDrafts().get(ref);
  const [typed, setTyped] = useState<Content>();
  const [comparing, setComparing] = useState(false);
  const content = draft ?? (typed && same(typed, saved) ? typed : saved);
  const isRedundant = draft !== undefined && same(draft, saved);

  function change(edit: Partial<Content>) {
    const next = { ...contentOf(content), ...edit };
    const { brain, category } = saved;
    setTyped(next);
    setDraft(ref, { ...next, brain, category, base: draft?.base ?? contentOf(saved) });
  }

  function discard() {
    setDraft(ref, undefined);
    setComparing(false);
  }

  async function write({ title, text, base }: Draft) {
    const item = await callsFor(kind).edit(ref, { title, text, base });
    // The edit of someone who may only propose is a new version, with a ref of its own.
    const savedAs = item.status === "proposed" ? item.ref : ref;
    // A read that began before the write would bring the old text back.
    await queryClient.cancelQueries({ queryKey: showKey(kind, savedAs) });
    queryClient.setQueryData(showKey(kind, savedAs), (old?: Item) => ({ ...old, ...item }));
    const now = draftOf(ref);
    const typedOn = now && !same(now, { title, text });
    if (savedAs !== ref) {
      setDraft(ref, undefined);
      if (paramOf("ref") === ref) setParams({ ref: savedAs }, { replace: true });
    }
    setDraft(savedAs, typedOn ? { ...now, base: contentOf(item) } : undefined);
    setComparing(false);
    if (item.redacted) toast(t.redacted);
  }

  async function onError(error: Error) {
    await refetchLive();
    const now = lastSaved(kind, ref);
    const base = draftOf(ref)?.base;
    if (failedWith(error, "conflict") && now && base && !same(now, base)) setComparing(true);
    else toast.error(error);
  }

  const saving = useAction(write, { onError });
  const copying = useAction(
    ({ title, text, brain, category }: Draft): Promise<{ ref: string }> =>
      callsFor(kind, brain).add({ title, text, category }),
    {
      onSuccess(copy) {
        discard();
        setParams({ ref: copy.ref });
      },
    },
  );

  const busy = saving.isPending || copying.isPending;
  useEffect(() => {
    if (isRedundant && !busy) setDraft(ref, undefined);
  }, [isRedundant, busy, ref]);

  return {
    content,
    saved,
    change,
    discard,
    busy,
    comparing: comparing && draft !== undefined,
    setComparing,
    isDirty: draft !== undefined && !isRedundant,
    isBehind: draft !== undefined && !busy && !isRedundant && !same(draft.base, saved),
    /** Resolves to whether all that was typed is now saved. */
    save: async () =>
      !draft ||
      saving.mutateAsync(draft).then(
        () => true,
        () => false,
      ),
    overwrite: () => draft && saving.mutate({ ...draft, base: contentOf(saved) }),
    saveAs: (title: string) => draft && copying.mutate({ ...draft, title }),
  };
}

export type Editing = ReturnType<typeof useEditing>;
