import { useState } from "react";

export type Selection = {
  ids: string[];
  /** Everything that matches the filter, on any page. */
  isAll: boolean;
  has(id: string): boolean;
  set(ids: string[], isSelected: boolean): void;
  selectAll(): void;
  clear(): void;
};

/** It lasts across pages and ends when the filter changes, so that no action reaches rows from another list. */
export function useSelection(filter: object, pageIds: string[]): Selection {
  const none = { of: JSON.stringify(filter), ids: [] as string[], isAll: false };
  const [state, setState] = useState(none);
  if (state.of !== none.of) setState(none);
  const { ids, isAll } = state;
  return {
    ids,
    isAll,
    has: (id) => isAll || ids.includes(id),
    set(changed, isSelected) {
      const others = (isAll ? pageIds : ids).filter((id) => !changed.includes(id));
      setState({ ...none, ids: isSelected ? [...others, ...changed] : others });
    },
    selectAll: () => setState({ ...none, isAll: true }),
    clear: () => setState(none),
  };
}
