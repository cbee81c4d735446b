import { getFourEyes } from "@crivo/services/records/organizations/read-organization";
import { getChangeRequest, listChangeRequests } from "@crivo/services/release/approvals/read-requests";
import {
  approveChangeRequest,
  rejectChangeRequest,
  withdrawChangeRequest,
} from "@crivo/services/release/approvals/settle-request";
import type { RouteTable } from "../route.ts";

export const approvalRoutes = {
  "GET /four-eyes": { useCase: getFourEyes },
  "GET /change-requests": { useCase: listChangeRequests },
  "GET /change-requests/{id}": { useCase: getChangeRequest },
  "POST /change-requests/{id}/approve": { useCase: approveChangeRequest },
  "POST /change-requests/{id}/reject": { useCase: rejectChangeRequest },
  "POST /change-requests/{id}/withdraw": { useCase: withdrawChangeRequest },
} as const satisfies RouteTable;
