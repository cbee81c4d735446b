import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import type { Alert } from "@/client/resources";
import { versionsOf } from "@/screens/records/subjects/subject";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";

type Listed = Pick<Alert, "id" | "agent" | "version" | "evaluator" | "measure" | "breaches"> & {
  crossed_versions?: string[];
};

export function AlertLinks({ alerts }: { alerts: Listed[] }): ReactNode {
  return (
    <ul aria-label="Alerts to resolve" className="wrap-anywhere max-h-56 space-y-1 overflow-y-auto">
      {alerts.map(({ id, agent, evaluator, measure, breaches, ...alert }) => (
        <li key={id}>
          <TextLink href={paths.alert(id)}>{`${agent} ${versionsOf(alert) ?? "(every version)"}`}</TextLink>{" "}
          <Muted>{`${countOf(breaches, "breach", "breaches")} of ${measure}, by ${evaluator}`}</Muted>
        </li>
      ))}
    </ul>
  );
}
