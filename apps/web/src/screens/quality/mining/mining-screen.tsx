"use client";

import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { periodMs } from "@/ui/charts/periods";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { FilterChip, SelectFilter } from "@/ui/table/filters";
import { useListState } from "@/ui/table/use-list-state";
import { Tabs } from "@/ui/tabs";
import { TextLink } from "@/ui/text-link";
import { useUrlState } from "@/ui/use-url-state";
import { IncidentsTab } from "./incidents-tab.tsx";
import { LeadsTab } from "./leads-tab.tsx";

const USUAL_DAYS = 30;
const RANGES = [
  { value: "2", label: "Since yesterday" },
  { value: "7", label: "Last 7 days" },
  { value: "90", label: "Last 90 days" },
  { value: "365", label: "Last 365 days" },
];

export function MiningScreen(): ReactNode {
  const scope = useListState(["agent", "version", "environment", "days"]);
  const [url] = useUrlState();
  const alertId = url.get("alert_id") ?? undefined;
  const { days: chosen, ...named } = scope.filters;
  const days = Number(RANGES.find(({ value }) => value === chosen)?.value ?? USUAL_DAYS);
  const from = new Date(Date.now() - (days - 1) * periodMs("day")).toISOString().slice(0, 10);
  const shared = { traffic: { ...named, from }, period: days > 2 ? ("day" as const) : ("hour" as const), alertId };

  const uncovered = useApi("GET /mining/incidents", { agent: named.agent, has_case: false, page_size: 1 });

  return (
    <Page
      title="Mining"
      description="Find what went wrong in the traffic and make it a case, so that the next version is tested on it."
    >
      {alertId && (
        <Notice title="Choose the execution that shows the incident">
          Its case will count for <TextLink href={paths.alert(alertId)}>the alert</TextLink>.
        </Notice>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <NameFilter list={scope} name="agent" sorted />
        {url.get("tab") !== "incidents" && (
          <>
            <NameFilter list={scope} name="environment" />
            <SelectFilter list={scope} name="days" label="Received" all={`Last ${USUAL_DAYS} days`} options={RANGES} />
            <FilterChip list={scope} name="version" label="Version" />
          </>
        )}
      </div>
      <Tabs
        label="Lists"
        tabs={[
          { id: "failed", label: "Failed", content: <LeadsTab name="failed" {...shared} /> },
          { id: "uncertain", label: "Uncertain", content: <LeadsTab name="uncertain" {...shared} /> },
          { id: "random", label: "Random", content: <LeadsTab name="random" {...shared} /> },
          {
            id: "incidents",
            label: "Incidents",
            count: uncovered.data?.total,
            content: <IncidentsTab agent={named.agent} />,
          },
        ]}
      />
    </Page>
  );
}
