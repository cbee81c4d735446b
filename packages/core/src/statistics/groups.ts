/** An item stands in each group that it names. Groups come in the order of their names. */
export function groupByEach<Item>(
  items: readonly Item[],
  namesOf: (item: Item) => readonly string[],
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const name of namesOf(item)) {
      const group = groups.get(name);
      if (group) group.push(item);
      else groups.set(name, [item]);
    }
  }
  return new Map([...groups].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function mapGroups<Item, Out>(
  groups: Map<string, Item>,
  map: (group: Item, name: string) => Out,
): Record<string, Out> {
  return Object.fromEntries([...groups].map(([name, group]) => [name, map(group, name)]));
}
