import type { ApplyResult } from "@crivo/core/governance/governance-file";
import { paths } from "@/client/paths";
import { toast, toastWaiting, toastWarning } from "./toast.tsx";

type Applied = Pick<ApplyResult, "pending"> & { warnings?: string[] };

/** Confirms a change to the configuration with `done`, unless part of it waits for a second person. */
export function toastApplied({ pending, warnings = [] }: Applied, done: string): void {
  // A draft that nobody asked to make current is pending too, but has no request.
  const [first, ...more] = pending.filter(({ request_id }) => request_id);
  if (!first) toast(done);
  else {
    const message = more.length > 0 ? `${more.length + 1} changes wait for a second person.` : first.summary;
    toastWaiting(message, { label: "See Approvals", href: paths.approvals() });
  }
  const [warning, ...others] = warnings;
  if (warning) toastWarning(others.length > 0 ? `${warning} There are ${warnings.length} such warnings.` : warning);
}

/** For an act that was answered with a `request_id`. */
export function toastRequested(act: string): void {
  toastWaiting(`${act} waits for a second person.`, { label: "See Approvals", href: paths.approvals() });
}
