import {
  keepPreviousData,
  type Query,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useRef } from "react";
import { createClient } from "../src/calls/http/client.js";
import { errorOf } from "../src/errors.js";
import type { Decided, Page } from "../src/index.js";
import { createStore } from "./store.js";
import { toast } from "./ui/toast.js";

export const signedIn = createStore<boolean | undefined>(undefined);
export const reachable = createStore(true);

export const api = createClient({
  url: location.origin,
  async fetch(...request: Parameters<typeof fetch>) {
    const response = await fetch(...request).catch((error: unknown) => {
      if (!request[1]?.signal?.aborted) reachable.set(false);
      throw error;
    });
    reachable.set(true);
    if (response.status === 401) signedIn.set(false);
    return response;
  },
});

// The server is usually on this machine, so being offline is no reason to hold a call back.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** What is not on the screen is dropped, or it would show for a moment when it is next asked for. */
export function refetchLive() {
  const predicate = (query: Query) => query.meta?.live !== false;
  queryClient.removeQueries({ predicate, type: "inactive" });
  return queryClient.invalidateQueries({ predicate });
}

interface ReadOptions {
  enabled?: boolean;
  /** False for a costly read, which is then not repeated when the workspace changes. */
  live?: boolean;
  /** Shows the last key's data while that of a new key loads. */
  keepPrevious?: boolean;
  /** For what changes with no write, such as the log of agents' calls. */
  everyMs?: number;
}

const queryOptions = ({ enabled = true, live = true, keepPrevious, everyMs }: ReadOptions) => ({
  ...(everyMs && { refetchInterval: everyMs }),
  enabled,
  meta: { live },
  ...(keepPrevious && { placeholderData: keepPreviousData }),
});

/** Reads, and reads again whenever any process writes. The key holds all that `read` depends on. */
export function useApi<T>(key: unknown[], read: () => Promise<T>, options: ReadOptions = {}) {
  return useQuery<T>({ queryKey: key, queryFn: read, ...queryOptions(options) });
}

/** The same for a list that comes in pages. `data` holds the items of all those loaded. */
export function usePages<T>(
  key: unknown[],
  read: (cursor: string | undefined) => Promise<Page<T>>,
  options: ReadOptions = {},
) {
  return useInfiniteQuery({
    queryKey: [...key, "pages"],
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (last: Page<T>) => last.cursor,
    select: ({ pages }) => ({
      items: pages.flatMap((page) => page.items),
      total: pages[0]?.total ?? 0,
    }),
    ...queryOptions(options),
  });
}

interface ActionOptions<Input, Result> {
  /** A toast for when it has worked. */
  success?: string | ((result: Result, input: Input) => string);
  onSuccess?: (result: Result, input: Input) => void;
  /** Replaces the toast of a failure. */
  onError?: (error: Error, input: Input) => void;
  /** No toast on failure, because the form shows `error` itself. */
  inlineError?: boolean;
}

/** Writes. It stays pending until what is on the screen has been read again, and ignores a repeat meanwhile. */
export function useAction<Input = void, Result = unknown>(
  write: (input: Input) => Promise<Result>,
  { success, onSuccess, onError, inlineError }: ActionOptions<Input, Result> = {},
) {
  const underWay = useRef<string>(undefined);
  const mutation = useMutation({
    mutationFn: (input: Input) => write(input),
    async onSuccess(result, input) {
      if (success) toast(typeof success === "string" ? success : success(result, input));
      onSuccess?.(result, input);
      await refetchLive();
    },
    onError(error, input) {
      if (onError) onError(error, input);
      else if (!inlineError) toast.error(error);
    },
    onSettled() {
      underWay.current = undefined;
    },
  });
  const mutate: typeof mutation.mutate = (...given) => {
    const asked = JSON.stringify([given[0]]);
    if (underWay.current === asked) return;
    underWay.current = asked;
    mutation.mutate(...given);
  };
  return { ...mutation, mutate };
}

/** Decisions stand alone, so the reply lists those that were refused. */
export const refusalsIn = ({ failed }: Pick<Decided, "failed">) =>
  failed.map(({ error }) => errorOf(error));

export const useStatus = () => useApi(["status"], () => api.status());
export const useBrains = () => useApi(["brains.list"], () => api.brains.list());
export const useBaseNames = () =>
  useApi(["kb.list"], () => api.kb.list()).data?.items.map(({ name }) => name) ?? [];
