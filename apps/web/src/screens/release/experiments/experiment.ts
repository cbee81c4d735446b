import type { Experiment } from "@/client/resources";

export const isUnderWay = ({ status }: Pick<Experiment, "status">): boolean =>
  status !== "done" && status !== "cancelled";

export const titleOf = ({ name, baseline, candidate }: Experiment): string =>
  name ?? `${candidate} against ${baseline}`;
