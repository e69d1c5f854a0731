import { CopyButton } from "./button.js";

/** Text to pass on. It can also be selected, for where the page cannot copy. */
export function CopyField(props: { label: string; text: string; copyLabel?: string }) {
  return (
    <div className="row">
      <input
        readOnly
        className="input grow"
        aria-label={props.label}
        value={props.text}
        onFocus={(event) => event.target.select()}
      />
      <CopyButton text={props.text} label={props.copyLabel} />
    </div>
  );
}
