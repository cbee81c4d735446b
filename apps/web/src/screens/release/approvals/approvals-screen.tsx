"use client";

import { UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApi, useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { ChangeRequest } from "@/client/resources";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded, NothingYet } from "@/ui/states";
import { Tabs } from "@/ui/tabs";
import { TextLink } from "@/ui/text-link";
import { Time } from "@/ui/values";
import { RequestCard } from "./request-card.tsx";
import { SettledRequests } from "./settled-requests.tsx";

export function ApprovalsScreen(): ReactNode {
  const setting = useApi("GET /four-eyes", {});
  return (
    <Page title="Approvals" description="Changes to what the gate rests on, and who stood behind each.">
      {setting.data?.four_eyes === false && (
        <Notice title="Four eyes are off">
          Such changes apply at once, and are recorded as self-approved. An admin can require a second person in{" "}
          <TextLink href={paths.settings("organization")}>Settings</TextLink>.
        </Notice>
      )}
      <Tabs
        label="Approvals"
        tabs={[
          { id: "waiting", label: "Waiting", content: <Waiting /> },
          { id: "settled", label: "Settled", content: <SettledRequests /> },
        ]}
      />
    </Page>
  );
}

function Waiting(): ReactNode {
  const requests = useApiAll("GET /change-requests", { status: "pending" });
  const evaluators = useApiAll("GET /evaluators", {});
  return (
    <Loaded query={requests} what="the changes that wait">
      {(pending) => (
        <>
          {/* Oldest first: a file's changes then come in an order in which they can be approved. */}
          {pending.toReversed().map((request) => (
            <RequestCard key={request.id} request={request} />
          ))}
          <Loaded query={evaluators} what="the drafts">
            {(all) => <Drafts evaluators={all} pending={pending} />}
          </Loaded>
        </>
      )}
    </Loaded>
  );
}

type DraftsProps = { evaluators: RowOf<"GET /evaluators">[]; pending: ChangeRequest[] };

/** Those that nobody has asked to make current yet. */
function Drafts({ evaluators, pending }: DraftsProps): ReactNode {
  const isAsked = (name: string, number: number): boolean =>
    pending.some(
      (request) => request.kind === "evaluator" && request.name === name && request.after?.version === number,
    );
  const drafts = evaluators.flatMap(({ name, draft_version: draft }) =>
    draft && !isAsked(name, draft.number) ? { name, draft } : [],
  );
  if (drafts.length === 0) {
    return (
      pending.length === 0 && (
        <NothingYet framed icon={UserCheck} title="Nothing waits for approval">
          Evaluator drafts, and changes that need a second person, appear here.
        </NothingYet>
      )
    );
  }
  return (
    <Card flush title="Evaluator drafts" description="A draft judges no traffic until it is approved.">
      <ul className="divide-y">
        {drafts.map(({ name, draft }) => (
          <li key={name} className="flex items-center justify-between gap-3 px-4 py-3">
            <div className="wrap-anywhere min-w-0">
              <p className="font-medium">{`${name} v${draft.number}`}</p>
              <p className="text-muted text-xs">
                Written by {draft.created_by.name}, <Time value={draft.created_at} />
              </p>
            </div>
            <ButtonLink size="small" href={paths.evaluator(name)} aria-label={`Review ${name}`}>
              Review
            </ButtonLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}
