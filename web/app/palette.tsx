import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { api, useApi } from "../api.js";
import { fold } from "../i18n/fold.js";
import { useMessages, useWords } from "../i18n/index.js";
import { language } from "../preferences.js";
import { href, navigate } from "../router.js";
import { useScreens } from "../screens.js";
import { useStore } from "../store.js";
import { ErrorState, Highlight, Kbd, openRef, TypeIcon, useDebounced } from "../ui/index.js";
import { Modal } from "../ui/modal.js";
import { plainSnippet } from "../ui/plain-snippet.js";
import { messages } from "./messages.js";

interface Choice {
  key: string;
  icon: ReactNode;
  title: string;
  detail?: string;
  note?: string;
  run(): void;
}

function useChoices(query: string): { choices: Choice[]; error: Error | null } {
  const t = useMessages(messages);
  const words = useWords();
  const lang = useStore(language);
  const settled = useDebounced(query, 150);
  const found = useApi(["search", "palette", settled], () => api.search({ query: settled }), {
    enabled: settled !== "",
    keepPrevious: true,
    live: false,
  });
  const jumps = useScreens()
    .filter(({ title }) => ` ${fold(title[lang])}`.includes(` ${fold(query)}`))
    .map(({ path, icon: Icon, title }) => ({
      key: path,
      icon: <Icon />,
      title: title[lang],
      run: () => navigate(path),
    }));
  if (!query) return { choices: jumps, error: null };
  const all = {
    key: "all",
    icon: <Search />,
    title: t.searchFor(query),
    run: () => navigate(href("/search", { q: query })),
  };
  const hits = (found.data?.hits ?? []).map((hit, index) => ({
    key: `${index} ${hit.ref}`,
    icon: <TypeIcon type={hit.type} />,
    title: hit.title,
    detail: hit.snippet.replace(/\.$/, "") === hit.title ? undefined : plainSnippet(hit),
    note: hit.weak ? words.weak : hit.brain,
    run: () => openRef(hit.ref),
  }));
  return { choices: [...jumps, all, ...hits], error: found.error };
}

/** Finds anything, or jumps to a screen, without leaving the keyboard. */
export function Palette({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const id = useId();
  const [text, setText] = useState("");
  const [position, setPosition] = useState(0);
  const { choices, error } = useChoices(text.trim());
  const active = Math.min(position, choices.length - 1);
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [id, active]);

  function choose(choice: Choice | undefined) {
    onClose();
    choice?.run();
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (step === 0) choose(choices[active]);
    else setPosition((active + step + choices.length) % choices.length);
  }
  return (
    <Modal className="dialog palette" aria-label={t.find} onClose={onClose} light>
      <div className="palette-input">
        <Search />
        <input
          role="combobox"
          aria-label={t.find}
          aria-expanded
          aria-controls={id}
          aria-activedescendant={`${id}-${active}`}
          autoComplete="off"
          placeholder={t.findHint}
          value={text}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setText(event.target.value);
            setPosition(0);
          }}
        />
      </div>
      <div id={id} className="palette-choices" role="listbox" aria-label={t.results}>
        {choices.map((choice, index) => (
          <button
            key={choice.key}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onPointerMove={() => setPosition(index)}
            onClick={() => choose(choice)}
          >
            {choice.icon}
            <span className="grow">
              <span className="truncate">{choice.title}</span>
              {choice.detail && (
                <span className="truncate muted small">
                  <Highlight text={choice.detail} words={text} />
                </span>
              )}
            </span>
            {choice.note && <span className="count truncate">{choice.note}</span>}
          </button>
        ))}
      </div>
      {error && <ErrorState error={error} />}
      <div className="palette-keys meta">
        <span>
          <Kbd>↑↓</Kbd> {t.keys.move}
        </span>
        <span>
          <Kbd>↵</Kbd> {t.keys.open}
        </span>
        <span>
          <Kbd>Esc</Kbd> {t.keys.close}
        </span>
      </div>
    </Modal>
  );
}
