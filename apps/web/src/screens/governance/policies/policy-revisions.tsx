import { describeCondition, describeRisk } from "@crivo/core/policies/policy";
import type { ReactElement, ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { ActionBadge, Badge } from "@/ui/badge";
import { Dialog } from "@/ui/dialog";
import { Loaded } from "@/ui/states";
import { Muted, Time } from "@/ui/values";

export function PolicyRevisionsDialog({ name, trigger }: { name: string; trigger: ReactElement }): ReactNode {
  return (
    <Dialog wide title={`Revisions of ${name}`} trigger={trigger}>
      <Revisions name={name} />
    </Dialog>
  );
}

function Revisions({ name }: { name: string }): ReactNode {
  const query = useApi("GET /policies/{name}", { name });
  return (
    <Loaded query={query} what="the revisions">
      {({ revisions }) => (
        <ol className="space-y-4">
          {revisions.map(({ number, rule, created_by, created_at }) => (
            <li key={number} className="wrap-anywhere border-l-2 pl-3">
              <p className="flex flex-wrap items-center gap-x-2 font-medium">
                Revision {number} <ActionBadge value={rule.action} />
                {!rule.enabled && <Badge>Disabled</Badge>}
                <Muted>
                  by {created_by.name}, <Time value={created_at} />
                </Muted>
              </p>
              <p>
                When {rule.evaluator} finds that {describeCondition({ ...rule, risk: undefined })}
                {rule.risk && ` ${describeRisk(rule.risk)}`}, for {rule.agent ?? "any agent"}
                {rule.environments && ` in ${rule.environments.join(" or ")}`}.
              </p>
            </li>
          ))}
        </ol>
      )}
    </Loaded>
  );
}
