import type { OrganizationEntry } from "@crivo/core/governance/governance-file";
import { type Phrase, phrase, sentences } from "@crivo/core/wording/phrase";
import { confirmMembers } from "#governance/changes/confirm-member";
import type { Edit } from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import { invalidField } from "#platform/errors";
import { authorize, SYSTEM } from "#platform/use-cases/actor";
import { countMembersWith, hasFourEyes } from "#records/organizations/read-organization";

export async function saveOrganization(edit: Edit, { four_eyes }: OrganizationEntry): Promise<void> {
  const { ctx, tx } = edit;
  if (four_eyes === undefined || four_eyes === (await hasFourEyes(tx, ctx.orgId))) return;
  // Only here, so that an editor can apply a file in which the setting stands as it is.
  authorize(ctx.actor, "organization:manage");
  const change = { kind: "organization", name: "four_eyes", change: "updated" } as const;
  const states = { before: { four_eyes: !four_eyes }, after: { four_eyes } };

  let summary: Phrase = phrase("change.four_eyes", { on: four_eyes });
  if (!four_eyes) {
    if (await mustWait(edit, { ...change, ...states, summary: phrase("change.end_four_eyes") })) return;
    await confirmMembers(tx, { ...ctx, actor: SYSTEM });
  } else if ((await countMembersWith(tx, ctx.orgId, "configure")) < 2) {
    throw invalidField("organization.four_eyes", "issue.four_eyes");
  } else if ((await countMembersWith(tx, ctx.orgId, "override")) < 2) {
    summary = sentences(summary, phrase("change.second_admin"));
  }
  await tx.organization.update({ where: { id: ctx.orgId }, data: { four_eyes } });
  await edit.record({ ...change, summary }, states);
}
