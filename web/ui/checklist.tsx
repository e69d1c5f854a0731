import { Checkbox } from "./fields.js";

interface Props {
  label: string;
  options: string[];
  value: string[];
  onChange: (value: string[]) => void;
}

/** Picks any number of names. One that is picked stays listed when it is no longer on offer. */
export function Checklist({ label, options, value, onChange }: Props) {
  return (
    <fieldset className="checklist" aria-label={label}>
      {[...new Set([...options, ...value])].map((name) => (
        <Checkbox
          key={name}
          label={name}
          checked={value.includes(name)}
          onChange={(on) => onChange(on ? [...value, name] : value.filter((each) => each !== name))}
        />
      ))}
    </fieldset>
  );
}
