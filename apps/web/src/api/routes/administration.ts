import { createCheckpoint, listCheckpoints } from "@crivo/services/evidence/audit-log/checkpoints";
import { exportAuditLog, verifyAuditLog } from "@crivo/services/evidence/audit-log/export-audit-log";
import { listAuditEntries, summarizeAuditLog } from "@crivo/services/evidence/audit-log/list-audit-entries";
import { describeAccountLink } from "@crivo/services/governance/access/account-links";
import { createApiKey, listApiKeys, revokeApiKey } from "@crivo/services/governance/access/api-keys";
import { inviteMember, listInvitations, revokeInvitation } from "@crivo/services/governance/access/invitations";
import { join } from "@crivo/services/governance/access/join";
import {
  changeHoldoutAccess,
  changeMemberRole,
  listMembers,
  removeMember,
} from "@crivo/services/governance/access/members";
import {
  addOrganization,
  listOrganizations,
  renameOrganization,
  switchOrganization,
} from "@crivo/services/governance/access/organizations";
import { changeName, changePassword, describeAccount } from "@crivo/services/governance/access/own-account";
import { recoverAccount } from "@crivo/services/governance/access/recovery";
import { describeCaller, signIn, signOut } from "@crivo/services/governance/access/sessions";
import {
  describeSignInMethods,
  finishSso,
  startLinkingSso,
  startSso,
} from "@crivo/services/governance/access/single-sign-on";
import { listProviders } from "@crivo/services/governance/settings/list-providers";
import { retireProviderByName } from "@crivo/services/governance/settings/save-provider";
import { listSigningKeys, rotateSigningKey } from "@crivo/services/platform/signing/signing-keys";
import {
  createWebhook,
  removeWebhook,
  rotateWebhookSecret,
  updateWebhook,
} from "@crivo/services/platform/webhooks/change-webhooks";
import { getDelivery, listDeliveries, redeliver, sendTestEvent } from "@crivo/services/platform/webhooks/deliveries";
import { getWebhook, listWebhooks } from "@crivo/services/platform/webhooks/read-webhooks";
import type { RouteTable } from "../route.ts";

export const administrationRoutes = {
  "GET /providers": { useCase: listProviders },
  "POST /providers/{name}/retire": { useCase: retireProviderByName },

  "GET /webhooks": { useCase: listWebhooks },
  "POST /webhooks": { useCase: createWebhook },
  "GET /webhooks/{id}": { useCase: getWebhook },
  "PUT /webhooks/{id}": { useCase: updateWebhook },
  "POST /webhooks/{id}/test": { useCase: sendTestEvent, status: 202 },
  "POST /webhooks/{id}/rotate-secret": { useCase: rotateWebhookSecret },
  "POST /webhooks/{id}/remove": { useCase: removeWebhook },
  "GET /webhook-deliveries": { useCase: listDeliveries },
  "GET /webhook-deliveries/{id}": { useCase: getDelivery },
  "POST /webhook-deliveries/{id}/redeliver": { useCase: redeliver, status: 202 },

  "GET /audit": { useCase: listAuditEntries },
  "GET /audit/summary": { useCase: summarizeAuditLog },
  "GET /audit/export": { useCase: exportAuditLog, reply: "lines" },
  "POST /audit/verify": { useCase: verifyAuditLog, repeatable: true },
  "GET /audit/checkpoints": { useCase: listCheckpoints },
  "POST /audit/checkpoints": { useCase: createCheckpoint, repeatable: true },
  "GET /signing-keys": { useCase: listSigningKeys },
  "POST /signing-keys/rotate": { useCase: rotateSigningKey },

  "GET /api-keys": { useCase: listApiKeys },
  "POST /api-keys": { useCase: createApiKey },
  "POST /api-keys/{id}/revoke": { useCase: revokeApiKey },
  "GET /members": { useCase: listMembers },
  "PUT /members/{id}/role": { useCase: changeMemberRole },
  "PUT /members/{id}/holdout": { useCase: changeHoldoutAccess },
  "POST /members/{id}/remove": { useCase: removeMember },
  "GET /invitations": { useCase: listInvitations },
  "POST /invitations": { useCase: inviteMember },
  "POST /invitations/{id}/revoke": { useCase: revokeInvitation },
  "GET /account": { useCase: describeAccount },
  "PUT /account/name": { useCase: changeName },
  "PUT /account/password": { useCase: changePassword, reply: "start-session" },
  "POST /account/sso": { useCase: startLinkingSso, repeatable: true },
  "GET /organizations": { useCase: listOrganizations },
  "POST /organizations": { useCase: addOrganization },
  "PUT /organization/name": { useCase: renameOrganization },
  "POST /auth/switch": { useCase: switchOrganization, repeatable: true },
  "GET /auth/me": { useCase: describeCaller },
  "POST /auth/link": { useCase: describeAccountLink },
  "POST /auth/join": { useCase: join, reply: "start-session" },
  "POST /auth/sign-in": { useCase: signIn, reply: "start-session" },
  "GET /auth/methods": { useCase: describeSignInMethods },
  "POST /auth/sso/start": { useCase: startSso },
  "POST /auth/sso/finish": { useCase: finishSso, reply: "start-session" },
  "POST /auth/recover": { useCase: recoverAccount, reply: "start-session" },
  "POST /auth/sign-out": { useCase: signOut, reply: "end-session" },
} as const satisfies RouteTable;
