import { navigate, useSearch } from "wouter/use-browser-location";

export { Link } from "wouter";
export { navigate, usePathname } from "wouter/use-browser-location";

type Params = Record<string, string | undefined>;

/** An address with a query. Empty values are left out. */
export function href(path: string, params: Params = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Changes some of the address's query and keeps the rest. */
export function setParams(changes: Params, options: { replace?: boolean } = {}): void {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  navigate(href(location.pathname, { ...current, ...changes }), options);
}

/** As it is at this moment, for work that outlasts a render. */
export const paramOf = (name: string) => new URLSearchParams(location.search).get(name);

export const useParams = (): Params => Object.fromEntries(new URLSearchParams(useSearch()));

/** State that lives in the address, so that it survives a reload and Back undoes it. */
export function useParam(name: string, options: { replace?: boolean } = {}) {
  const set = (value: string | undefined) => setParams({ [name]: value }, options);
  return [useParams()[name], set] as const;
}
