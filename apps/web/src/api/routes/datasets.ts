import { getFailureModes } from "@crivo/services/governance/settings/failure-modes";
import { diffVersions } from "@crivo/services/quality/datasets/diff-versions";
import { getCase, listCases } from "@crivo/services/quality/datasets/read-cases";
import { getDataset, listDatasets, listDatasetVersions } from "@crivo/services/quality/datasets/read-datasets";
import { importCases, previewCaseImport, saveCases } from "@crivo/services/quality/datasets/save-cases";
import { createDataset, updateDataset } from "@crivo/services/quality/datasets/save-dataset";
import { verifyCases } from "@crivo/services/quality/datasets/verify-cases";
import { countFailureModes } from "@crivo/services/quality/mining/count-failure-modes";
import { getCaseDraft } from "@crivo/services/quality/mining/draft-case";
import { listIncidents } from "@crivo/services/quality/mining/list-incidents";
import { listLeads } from "@crivo/services/quality/mining/list-leads";
import { mineCase } from "@crivo/services/quality/mining/mine-case";
import { listMinedCases } from "@crivo/services/quality/mining/mined-cases";
import { FILE_QUERY, type RouteTable } from "../route.ts";

export const datasetRoutes = {
  "GET /datasets": { useCase: listDatasets },
  "POST /datasets": { useCase: createDataset },
  "GET /datasets/{name}": { useCase: getDataset },
  "PUT /datasets/{name}": { useCase: updateDataset },
  "GET /datasets/{name}/versions": { useCase: listDatasetVersions },
  "POST /datasets/{name}/versions": { useCase: saveCases, query: ["dry_run"], large: true },
  "POST /datasets/{name}/imports": {
    useCase: importCases,
    query: [...FILE_QUERY, "mode", "split", "base_version", "note", "dry_run"],
    upload: true,
  },
  "POST /datasets/{name}/imports/preview": { useCase: previewCaseImport, query: FILE_QUERY, upload: true },
  "GET /datasets/{name}/diff": { useCase: diffVersions },
  "GET /datasets/{name}/cases": { useCase: listCases },
  "GET /datasets/{name}/cases/{case_id}": { useCase: getCase },
  "POST /datasets/{name}/verifications": { useCase: verifyCases },
  "GET /failure-modes": { useCase: getFailureModes },

  "GET /mining/executions": { useCase: listLeads },
  "GET /mining/failure-modes": { useCase: countFailureModes },
  "GET /mining/incidents": { useCase: listIncidents },
  "GET /mining/draft": { useCase: getCaseDraft },
  "GET /mining/cases": { useCase: listMinedCases },
  "POST /mining/cases": { useCase: mineCase, large: true },
} as const satisfies RouteTable;
