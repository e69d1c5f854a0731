import { useBaseNames } from "../api.js";
import { useWords } from "../i18n/index.js";
import { type Right, useBrainsWith } from "../me.js";
import { Select, type SelectProps } from "./fields.js";

interface Props extends Omit<SelectProps<string>, "label" | "options" | "value"> {
  value: string | undefined;
  label?: string;
  /** Offers "All brains", whose value is "". */
  all?: boolean;
  /** Offers only those in which the caller has this right. */
  needs?: Right;
  /** Leaves out the knowledge bases, which hold articles and not notes. */
  plain?: boolean;
}

export function BrainSelect({ value, label, all, needs = "read", plain, ...rest }: Props) {
  const words = useWords();
  const chosen = value || (all ? "" : "default");
  const bases = useBaseNames();
  const known = useBrainsWith(needs).filter((name) => !plain || !bases.includes(name));
  const names = new Set([...(all ? [""] : []), ...known, chosen]);
  const options = [...names].map((name) => ({ value: name, label: name || words.allBrains }));
  return <Select label={label ?? words.brain} value={chosen} options={options} {...rest} />;
}
