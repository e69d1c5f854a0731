import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment, EditorSelection, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffectEvent, useLayoutEffect, useRef } from "react";
import "./markdown-editor.css";

interface Props {
  value: string;
  onChange(value: string): void;
  label: string;
  placeholder: string;
}

const styleNonce = () =>
  document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "";

const fromOutside = Annotation.define<true>();
const wording = new Compartment();

const highlights = HighlightStyle.define([
  { tag: tags.heading, class: "cm-md-heading" },
  { tag: tags.strong, class: "cm-md-strong" },
  { tag: tags.emphasis, class: "cm-md-emphasis" },
  { tag: tags.strikethrough, class: "cm-md-struck" },
  { tag: [tags.link, tags.url], class: "cm-md-link" },
  { tag: tags.monospace, class: "cm-md-code" },
  { tag: [tags.processingInstruction, tags.quote], class: "cm-md-mark" },
]);

/** Puts a mark around each selection, or takes it off if it is there. */
const toggle = (mark: string) => (view: EditorView) => {
  const { state } = view;
  const size = mark.length;
  const edit = state.changeByRange(({ from, to }) => {
    const before = { from: Math.max(0, from - size), to: from };
    const after = { from: to, to: to + size };
    const has = [before, after].every((side) => state.sliceDoc(side.from, side.to) === mark);
    const shift = has ? -size : size;
    return {
      changes: has ? [before, after] : [from, to].map((at) => ({ from: at, insert: mark })),
      range: EditorSelection.range(from + shift, to + shift),
    };
  });
  view.dispatch(edit);
  return true;
};

const keys = keymap.of([
  { key: "Mod-b", run: toggle("**") },
  { key: "Mod-i", run: toggle("_") },
  ...markdownKeymap,
  ...defaultKeymap,
  ...historyKeymap,
]);

/** The one replacement that turns a text into another, so that the cursor stays in its place. */
function changeBetween(old: string, next: string) {
  const most = Math.min(old.length, next.length);
  let from = 0;
  while (from < most && old[from] === next[from]) from++;
  let tail = 0;
  while (tail < most - from && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}

/** Tab leaves it, as it does any other field. */
export function MarkdownEditor({ value, onChange, label, placeholder }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const changed = useEffectEvent(onChange);

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: host.current ?? undefined,
      extensions: [
        EditorView.cspNonce.of(styleNonce()),
        EditorView.lineWrapping,
        markdownLanguage,
        syntaxHighlighting(highlights),
        history(),
        keys,
        wording.of([]),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const typed = docChanged && !transactions.some((each) => each.annotation(fromOutside));
          if (typed) changed(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const attributes = { "aria-label": label, spellcheck: "true", tabindex: "0" };
    const shown = [showPlaceholder(placeholder), EditorView.contentAttributes.of(attributes)];
    editor.current?.dispatch({ effects: wording.reconfigure(shown) });
  }, [label, placeholder]);

  useLayoutEffect(() => {
    const old = editor.current?.state.doc.toString() ?? value;
    if (old === value) return;
    editor.current?.dispatch({
      changes: changeBetween(old, value),
      annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  return <div className="markdown-editor" ref={host} />;
}
