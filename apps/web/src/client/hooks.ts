import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import type { RouteInput, RouteKey, RouteOutput } from "@/api/route-types";
import { api, apiAll, exportUrl } from "./api.ts";

/** The few POSTs here change nothing: their input is too large for an address. */
type ReadKey = Extract<RouteKey, `GET ${string}` | `POST /${string}/${"preview" | "selection"}`>;

type ReadOptions<Data> = {
  enabled?: boolean;
  /** Asks again every `pollMs`, by default a second, while this holds, for work in progress. */
  pollWhile?: (data: Data) => boolean;
  pollMs?: number;
  /** Shows the last answer while the one for a new input is on its way. */
  keepPrevious?: boolean;
};

const POLL_MS = 1000;

export function useApi<Key extends ReadKey>(
  key: Key,
  input: RouteInput<Key>,
  { enabled, pollWhile, pollMs = POLL_MS, keepPrevious }: ReadOptions<RouteOutput<Key>> = {},
): UseQueryResult<RouteOutput<Key>> {
  return useQuery<RouteOutput<Key>>({
    queryKey: [key, input],
    queryFn: ({ signal }) => api(key, input, { signal }),
    enabled,
    refetchInterval: ({ state }) => (state.data !== undefined && pollWhile?.(state.data) ? pollMs : false),
    ...(keepPrevious && { placeholderData: keepPreviousData }),
  });
}

/** What a change would do, and cost. It is never cached, since the person decides by it. */
export function useDryRun<Key extends RouteKey>(
  key: Key,
  input: RouteInput<Key>,
  enabled = true,
): UseQueryResult<RouteOutput<Key>> {
  const dryRun = { ...(input as object), dry_run: true } as RouteInput<Key>;
  return useQuery({
    queryKey: [key, dryRun],
    queryFn: ({ signal }) => api(key, dryRun, { signal }),
    enabled,
    gcTime: 0,
  });
}

/** A list route under the filters, sort and page in the URL. `fixed` is input that the user can't change. */
export function useApiList<Key extends ReadKey, List extends { params: object }>(
  key: Key,
  list: List,
  fixed?: Partial<RouteInput<Key>>,
  options?: ReadOptions<RouteOutput<Key>>,
): UseQueryResult<RouteOutput<Key>> & { list: List; exportUrl(format: string): string } {
  const input = { ...list.params, ...fixed };
  const query = useApi(key, input as RouteInput<Key>, { keepPrevious: true, ...options });
  return { ...query, list, exportUrl: (format) => exportUrl(key, input, format) };
}

/** Once it succeeds, everything on screen is fetched again (see `shell/query-client.ts`). */
export function useApiMutation<Key extends RouteKey>(
  key: Key,
  options: {
    onSuccess?: (output: RouteOutput<Key>, input: RouteInput<Key>) => void;
    onError?: (error: Error) => void;
  } = {},
): UseMutationResult<RouteOutput<Key>, Error, RouteInput<Key>> {
  return useMutation({ mutationFn: (input: RouteInput<Key>) => api(key, input), ...options });
}

/** One row of a list route. */
export type RowOf<Key extends RouteKey> = Awaited<ReturnType<typeof apiAll<Key>>>[number];

export function useApiAll<Key extends ReadKey>(key: Key, input: RouteInput<Key>): UseQueryResult<RowOf<Key>[]> {
  return useQuery({ queryKey: [key, input, "all"], queryFn: () => apiAll(key, input) });
}

type NamedListKey = "GET /agents" | "GET /datasets" | "GET /environments" | "GET /evaluators";

/** The choices of a filter or a field. There are none until they have loaded. */
export function useNames<Key extends NamedListKey>(key: Key, input: RouteInput<Key>): string[] {
  const rows = useApiAll(key, input).data as { name: string }[] | undefined;
  return rows?.map(({ name }) => name) ?? [];
}
