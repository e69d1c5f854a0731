import type { ReactNode } from "react";
import { createStore } from "../store.js";

export interface Viewed {
  ref: string;
  /** Text to mark in it. */
  quote?: string | undefined;
}

/** What the viewer shows is the last; the others are the way back. */
export const viewed = createStore<Viewed[]>([]);

export const openRef = (ref: string, more: Omit<Viewed, "ref"> = {}) =>
  viewed.set([...viewed.get(), { ref, ...more }]);

export const isWebAddress = (address: string) => /^(https?:\/\/|mailto:)/i.test(address);

/** Opens a record, note, message or lines of a file in the viewer, and a web address in a new tab. */
export function RefLink({
  to,
  quote,
  children = to,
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
    <button type="button" className="link" title={to} onClick={() => openRef(to, { quote })}>
      {children}
    </button>
  );
}
