import { type KeyboardEvent, type ReactNode, useId } from "react";
import { useFormat } from "../i18n/index.js";

interface Choice<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface TabsProps<Value extends string> extends Choice<Value> {
  tabs: readonly { value: Value; label: string; count?: number | undefined }[];
  /** The panel of the chosen tab. */
  children?: ReactNode;
}

export function Tabs<Value extends string>({
  label,
  value,
  onChange,
  tabs,
  children,
}: TabsProps<Value>) {
  const id = useId();
  const format = useFormat();
  const chosen = Math.max(
    0,
    tabs.findIndex((tab) => tab.value === value),
  );
  function move(event: KeyboardEvent) {
    const to = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const button = event.currentTarget.querySelectorAll("button")[(to + tabs.length) % tabs.length];
    button?.focus();
    button?.click();
  }
  return (
    <>
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={move}>
        {tabs.map((tab, index) => (
          <button
            key={tab.value}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={index === chosen}
            tabIndex={index === chosen ? 0 : -1}
            onClick={() => onChange(tab.value)}
          >
            {tab.label}
            {tab.count !== undefined && <span className="count">{format.number(tab.count)}</span>}
          </button>
        ))}
      </div>
      {children && (
        <div className="tab-panel" role="tabpanel" aria-labelledby={`${id}-${chosen}`}>
          {children}
        </div>
      )}
    </>
  );
}

/** One choice among a few, all in sight. */
export function Segmented<Value extends string>({
  label,
  value,
  onChange,
  options,
}: Choice<Value> & { options: readonly { value: Value; label: string }[] }) {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
