import type { ReactNode } from "react";
import { useApi, useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Alert } from "@/client/resources";
import { useCan } from "@/client/session";
import { ButtonLink } from "@/ui/button";
import { Card, Fact, Facts } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { TextLink } from "@/ui/text-link";
import { Time } from "@/ui/values";

export function MakeCaseButton({ href, small }: { href: string; small?: boolean }): ReactNode {
  if (!useCan("configure")) return null;
  return (
    <ButtonLink href={href} size={small ? "small" : "normal"}>
      Make a case
    </ButtonLink>
  );
}

/** Where an alert points to no single execution, one is chosen first. */
export function pathToCaseOf({ id, breaches, execution_id, agent, version, unit }: Alert): string {
  if (unit === "conversation" && breaches > 0) return paths.alert(id);
  return breaches > 0 || execution_id !== null
    ? paths.mineCase({ alert_id: id })
    : paths.mining({ agent, version, alert_id: id });
}

type CasesOfProps = { source: { execution_id: string } | { alert_id: string }; otherwise?: ReactNode };

/** The cases that were made from a source. `otherwise` shows once it is known that there are none. */
export function CasesOf({ source, otherwise }: CasesOfProps): ReactNode {
  const cases = useApiAll("GET /mining/cases", source).data;
  if (!cases?.length) return cases && otherwise;
  return (
    <Notice tone="good" title={cases.length === 1 ? "It has a case" : `It has ${cases.length} cases`}>
      <ul className="wrap-anywhere">
        {cases.map(({ dataset, case_id, split }) => (
          <li key={JSON.stringify([dataset, case_id])}>
            <TextLink href={paths.datasetCase(dataset, case_id)}>{case_id}</TextLink>, in the {split} split of {dataset}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function AlertCases({ alert }: { alert: Alert }): ReactNode {
  const missing = (
    <Notice tone="warn" title="This incident has no case yet">
      With one, an experiment shows whether a later version repeats it.
    </Notice>
  );
  const isEcho = alert.kind === "rollout" && alert.action !== "block";
  return <CasesOf source={{ alert_id: alert.id }} otherwise={alert.status === "resolved" && !isEcho && missing} />;
}

/** Shows only for a case that was mined. */
export function SourceCard({ dataset, caseId }: { dataset: string; caseId: string }): ReactNode {
  const mined = useApi("GET /mining/cases", { dataset, case_id: caseId }).data?.data[0];
  if (!mined) return null;
  return (
    <Card title="Source">
      <Facts>
        <Fact label={mined.review_item_id ? "Reviewed execution" : "Execution"}>
          <TextLink href={paths.execution(mined.execution_id)}>{mined.execution_id}</TextLink>
        </Fact>
        {mined.alert_id && (
          <Fact label="Incident">
            <TextLink href={paths.alert(mined.alert_id)}>Open the alert</TextLink>
          </Fact>
        )}
        <Fact label="Made by">
          {mined.created_by.name}, <Time value={mined.created_at} />
        </Fact>
      </Facts>
    </Card>
  );
}
