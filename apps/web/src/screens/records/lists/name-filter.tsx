import type { ReactNode } from "react";
import { useNames } from "@/client/hooks";
import { SelectFilter } from "@/ui/table/filters";
import type { ListState } from "@/ui/table/use-list-state";

const KINDS = {
  agent: { route: "GET /agents", label: "Agent", all: "All agents" },
  dataset: { route: "GET /datasets", label: "Dataset", all: "All datasets" },
  environment: { route: "GET /environments", label: "Environment", all: "All environments" },
  evaluator: { route: "GET /evaluators", label: "Evaluator", all: "All evaluators" },
} as const;

type Props<Name extends string> = {
  list: ListState<NoInfer<Name>>;
  name: Name;
  label?: string;
  all?: string;
  /** Otherwise the API's order: environments as they are promoted through, the others newest first. */
  sorted?: boolean;
};

/** Filters a list by one agent, dataset, environment or evaluator, and fetches their names itself. */
export function NameFilter<Name extends keyof typeof KINDS>({ sorted, ...props }: Props<Name>): ReactNode {
  const { route, ...words } = KINDS[props.name as keyof typeof KINDS];
  const names = useNames(route, props.name === "evaluator" ? { include_retired: true } : {});

  return <SelectFilter {...words} {...props} options={sorted ? names.sort() : names} />;
}
