import type { RouteOutput } from "@/api/route-types";

export type Experiment = RouteOutput<"GET /experiments/{id}">;

export type Result = RouteOutput<"GET /experiments/{id}/result">;

export const isUnderWay = ({ status }: Pick<Experiment, "status">): boolean =>
  status !== "done" && status !== "cancelled";

export const titleOf = ({ name, baseline, candidate }: Experiment): string =>
  name ?? `${candidate} against ${baseline}`;
