import type { ReactNode } from "react";
import { paramOf, setParams } from "../router.js";
import { createStore } from "../store.js";
import { Title } from "./titles.js";

export interface Viewed {
  ref: string;
  /** Text to mark in it. */
  quote?: string | undefined;
}

/** The address names what the viewer shows, so that Back closes it. These are the steps that led there. */
export const trail = createStore<Viewed[]>([]);

export function openRef(ref: string, more: Omit<Viewed, "ref"> = {}): void {
  const shown = paramOf("viewing");
  const before = trail.get().slice(0, trail.get().findLastIndex((one) => one.ref === shown) + 1);
  trail.set([...(shown === ref ? before.slice(0, -1) : before), { ref, ...more }]);
  if (shown !== ref) setParams({ viewing: ref });
}

export const isWebAddress = (address: string) => /^(https?:\/\/|mailto:)/i.test(address);

/** Opens a record, note, message or lines of a file in the viewer, and a web address in a new tab. */
export function RefLink({
  to,
  quote,
  children = <Title of={to} />,
}: {
  to: string;
  quote?: string | undefined;
  children?: ReactNode;
}) {
  if (isWebAddress(to)) {
    return (
      <a className="link" href={to} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }
  if (/^(person:|project:|urn:|[\w+.-]+:\/\/)/i.test(to)) return <span>{children}</span>;
  return (
    <button type="button" className="link" onClick={() => openRef(to, { quote })}>
      {children}
    </button>
  );
}
