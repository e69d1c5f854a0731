import { Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelled {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string | undefined;
}

type Control<Tag extends "input" | "textarea" | "select", Value = string> = Labelled &
  Omit<ComponentProps<Tag>, "value" | "onChange"> & {
    value: Value;
    onChange: (value: Value) => void;
  };

interface Wiring {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

function Field({
  label,
  hideLabel,
  hint,
  error,
  children,
}: Labelled & { children: (wiring: Wiring) => ReactNode }) {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? "sr-only" : "field-label"}>
        {label}
      </label>
      {children({
        id,
        "aria-describedby": note ? `${id}-note` : undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={error ? "field-error" : "field-hint"}>
          {note}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hideLabel, hint, error, onChange, ...rest }: Control<"input">) {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(wiring) => (
        <input
          className="input"
          autoComplete="off"
          onChange={(event) => onChange(event.target.value)}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

export function SearchField(props: Control<"input">) {
  return (
    <div className="search-field">
      <Search />
      <TextField type="search" hideLabel placeholder={props.label} {...props} />
    </div>
  );
}

export function TextArea({
  label,
  hideLabel,
  hint,
  error,
  onChange,
  ...rest
}: Control<"textarea">) {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(wiring) => (
        <textarea
          className="input"
          rows={4}
          onChange={(event) => onChange(event.target.value)}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

export type SelectProps<Value extends string> = Control<"select", Value> & {
  options: readonly { value: Value; label: string }[];
};

export function Select<Value extends string>({
  label,
  hideLabel,
  hint,
  error,
  options,
  onChange,
  ...rest
}: SelectProps<Value>) {
  function choose(index: number) {
    const option = options[index];
    if (option) onChange(option.value);
  }
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(wiring) => (
        <span className="select">
          <select
            className="input"
            onChange={(event) => choose(event.target.selectedIndex)}
            {...wiring}
            {...rest}
          >
            {options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </select>
        </span>
      )}
    </Field>
  );
}

interface ToggleProps extends Omit<Labelled, "error"> {
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

function Toggle({
  role,
  label,
  hideLabel,
  hint,
  onChange,
  ...rest
}: ToggleProps & { role?: "switch" }) {
  const id = useId();
  return (
    <div className="toggle">
      <input
        id={id}
        type="checkbox"
        role={role}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={(event) => onChange(event.target.checked)}
        {...rest}
      />
      <div className={hideLabel ? "sr-only" : undefined}>
        <label htmlFor={id}>{label}</label>
        {hint && (
          <p id={`${id}-hint`} className="field-hint">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}

export const Checkbox = (props: ToggleProps) => <Toggle {...props} />;
export const Switch = (props: ToggleProps) => <Toggle role="switch" {...props} />;
