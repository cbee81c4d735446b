import { type SetUrlState, useUrlState } from "../use-url-state.ts";

export type Sort = { by: string; order: "asc" | "desc" };

export type ListState<Filter extends string = string> = {
  /** The filters that are set. */
  filters: Partial<Record<Filter, string>>;
  /** Filters, `sort`, `order` and `page`, as a list route takes them. */
  params: Record<string, string | number>;
  sort: Sort | undefined;
  page: number;
  isFiltered: boolean;
  /** An empty value removes the filter. `replace` adds no step to the browser's history. */
  setFilter(name: Filter, value: string, options?: { replace?: boolean }): void;
  setSort(sort: Sort | undefined): void;
  setPage(page: number): void;
  clear(): void;
};

/**
 * A list's filters, sort and page, kept in the URL under the API's own names. The values are whatever the URL holds:
 * the server judges them. Give a `prefix` when a page has several lists.
 */
export function useListState<const Filter extends string = never>(
  names: readonly Filter[] = [],
  prefix = "",
): ListState<Filter> {
  const keys = [...names, "sort", "order", "page"];
  const [query, setQuery] = useUrlState();
  const values = Object.fromEntries(keys.map((key) => [key, query.get(prefix + key)]));
  const set: SetUrlState = (changes, options) =>
    setQuery(Object.fromEntries(Object.entries(changes).map(([key, value]) => [prefix + key, value])), options);
  const filters = Object.fromEntries(names.flatMap((name) => (values[name] ? [[name, values[name]]] : [])));
  const sort: Sort | undefined = values.sort
    ? { by: values.sort, order: values.order === "asc" ? "asc" : "desc" }
    : undefined;
  const page = /^[1-9]\d*$/.test(values.page ?? "") ? Number(values.page) : 1;

  return {
    filters: filters as ListState<Filter>["filters"],
    params: { ...filters, ...(sort && { sort: sort.by, order: sort.order }), page },
    sort,
    page,
    isFiltered: Object.keys(filters).length > 0,
    setFilter: (name, value, options) => set({ [name]: value || null, page: null }, options),
    setSort: (next) => set({ sort: next?.by ?? null, order: next?.order ?? null, page: null }),
    setPage(next) {
      set({ page: next > 1 ? String(next) : null });
      if (prefix === "") scrollTo({ top: 0 });
    },
    clear: () => set(Object.fromEntries([...names, "page"].map((name) => [name, null]))),
  };
}
