import { describeAccountLink, inviteMember } from "@crivo/services/access/account-links";
import { createApiKey, listApiKeys, revokeApiKey } from "@crivo/services/access/api-keys";
import { join } from "@crivo/services/access/join";
import {
  addOrganization,
  listOrganizations,
  renameOrganization,
  switchOrganization,
} from "@crivo/services/access/organizations";
import { describeCaller, signIn, signOut } from "@crivo/services/access/sessions";
import type { RouteTable } from "../route.ts";

export const accessRoutes = {
  "GET /api-keys": { useCase: listApiKeys },
  "POST /api-keys": { useCase: createApiKey },
  "POST /api-keys/{id}/revoke": { useCase: revokeApiKey },
  "POST /invitations": { useCase: inviteMember },
  "GET /organizations": { useCase: listOrganizations },
  "POST /organizations": { useCase: addOrganization },
  "PUT /organization/name": { useCase: renameOrganization },
  "POST /auth/switch": { useCase: switchOrganization },
  "GET /auth/me": { useCase: describeCaller },
  "POST /auth/link": { useCase: describeAccountLink },
  "POST /auth/join": { useCase: join, reply: "start-session" },
  "POST /auth/sign-in": { useCase: signIn, reply: "start-session" },
  "POST /auth/sign-out": { useCase: signOut, reply: "end-session" },
} as const satisfies RouteTable;
