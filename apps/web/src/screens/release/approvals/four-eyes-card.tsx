import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { saveEdit } from "@/ui/save-edit";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { toastApplied } from "@/ui/toast-applied";

export function FourEyesCard(): ReactNode {
  const query = useApi("GET /four-eyes", {});
  const canManage = useCan("organization:manage");
  const isOn = query.data?.four_eyes;
  const toggle = async (): Promise<void> =>
    toastApplied(
      await saveEdit("POST /config", { organization: { four_eyes: !isOn } }, { organization: { four_eyes: isOn } }),
      `Four eyes are ${isOn ? "off" : "on"}.`,
    );
  const members = <TextLink href={paths.settings("members")}>Members</TextLink>;

  return (
    <Card
      title="Four eyes"
      actions={
        query.data && (
          <Badge dot tone={isOn ? "good" : "neutral"}>
            {isOn ? "On" : "Off"}
          </Badge>
        )
      }
    >
      <p className="max-w-3xl text-muted">
        A second person must approve evaluator versions, overrides, resolving a block, dismissing unjudged runs, the
        plans of experiments and rollouts, reading traces again, and changes to masking, to mappings, to block policies,
        to the evaluators and providers that they rest on and to environments. A key counts as its creator, and a new
        member as nobody until another confirms who they are.
      </p>
      <Loaded query={query} what="this setting">
        {({ approvers, admins }) => (
          <>
            {approvers < 2 ? (
              <Notice tone="warn">
                This takes two people who are editors or admins. Invite one under {members}.
                {isOn && (
                  <>
                    {" "}
                    With nobody left to confirm them, the server's operator runs <code>crivo confirm EMAIL</code>.
                  </>
                )}
              </Notice>
            ) : (
              admins < 2 && (
                <Notice tone="warn">
                  With four eyes on, an override or turning them off takes a second admin. Name one under {members}.
                </Notice>
              )
            )}
            {canManage && (
              <FormDialog
                title={`Turn four eyes ${isOn ? "off" : "on"}?`}
                description={
                  isOn ? "They stay on until another admin approves." : "Turning them off again takes two admins."
                }
                trigger={<Button disabled={!isOn && approvers < 2}>{isOn ? "Turn off" : "Turn on"}</Button>}
                submitLabel={isOn ? "Ask to turn off" : "Turn on"}
                onSubmit={toggle}
              />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
