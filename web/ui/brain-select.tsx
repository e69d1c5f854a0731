import { useBrains } from "../api.js";
import { useWords } from "../i18n/index.js";
import { may } from "../me.js";
import { Select, type SelectProps } from "./fields.js";

interface Props extends Omit<SelectProps<string>, "label" | "options" | "value"> {
  value: string | undefined;
  label?: string;
  /** Offers "All brains", whose value is "". */
  all?: boolean;
  /** Offers only those that the caller may write in. */
  writable?: boolean;
}

export function BrainSelect({ value, label, all, writable, ...rest }: Props) {
  const words = useWords();
  const chosen = value || (all ? "" : "default");
  const known = (useBrains().data?.items ?? [])
    .filter((brain) => !writable || may(brain, "write"))
    .map((brain) => brain.name);
  const names = new Set([...(all ? [""] : []), ...known, chosen]);
  const options = [...names].map((name) => ({ value: name, label: name || words.allBrains }));
  return <Select label={label ?? words.brain} value={chosen} options={options} {...rest} />;
}
