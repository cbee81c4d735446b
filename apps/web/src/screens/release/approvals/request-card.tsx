import { countOf } from "@crivo/core/values/text";
import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import type { ChangeRequest } from "@/client/resources";
import { ActionButton } from "@/ui/action-button";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { ReasonDialog } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { toast } from "@/ui/toast";
import { Time } from "@/ui/values";
import { RequestDetail } from "./request-detail.tsx";

export function RequestCard({ request }: { request: ChangeRequest }): ReactNode {
  const { id, summary, requested_by, backers, created_at, approval_refusal, may_reject, may_withdraw } = request;
  // The list is fetched again by itself, and labels that join meanwhile must not be approved unseen.
  const labels = request.kind === "labels" ? Number(request.after?.labels) : 0;
  const [shown, setShown] = useState(labels);
  const seen = Math.min(shown, labels);
  const others = backers.filter((backer) => backer.id !== requested_by.id).map(({ name }) => name);
  const withdraw = (): Promise<unknown> =>
    api("POST /change-requests/{id}/withdraw", { id }).then(() => toast("Withdrawn."));
  async function approve(): Promise<void> {
    const { status } = await api("POST /change-requests/{id}/approve", { id, labels: seen || undefined });
    toast(status === "pending" ? "You back it. One more person must approve." : "Approved, and now in force.");
  }

  return (
    <Card
      title={summary}
      description={
        <>
          Asked by {requested_by.type === "api_key" && "the key "}
          {requested_by.name}, <Time value={created_at} />
          {others.length > 0 && ` · backed by ${others.join(", ")}`}
          {backers.length === 0 &&
            ` · ${requested_by.user_id ? "they were not confirmed" : "that key belongs to nobody"}, so two people must approve`}
        </>
      }
    >
      <RequestDetail request={request} />
      {labels > seen && (
        <Notice actions={<Button onClick={() => setShown(labels)}>Include them</Button>}>
          {countOf(labels - seen, "label")} came after you opened this, and will go on waiting.
        </Notice>
      )}
      {request.closure && (
        <Notice tone="warn" title={`${request.closure.by.name} rejects these labels`}>
          {request.closure.reason} Some speak against a version, so it takes another person to reject them too.
        </Notice>
      )}
      <div className="flex flex-wrap items-center justify-end gap-2">
        {approval_refusal && <p className="flex-[1_1_16rem] text-muted">{approval_refusal}</p>}
        {may_withdraw && <ActionButton run={withdraw}>Withdraw</ActionButton>}
        {may_reject && !may_withdraw && (
          <ReasonDialog
            danger
            title="Reject this change"
            description={summary}
            trigger={<Button>Reject</Button>}
            submitLabel="Reject change"
            onSubmit={(reason) => api("POST /change-requests/{id}/reject", { id, reason })}
          />
        )}
        {!approval_refusal && (
          <ActionButton variant="primary" icon={Check} run={approve}>
            {seen ? `Approve ${countOf(seen, "label")}` : "Approve"}
          </ActionButton>
        )}
      </div>
    </Card>
  );
}
