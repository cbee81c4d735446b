import { MAX_UPLOAD_BYTES } from "@crivo/core/files/upload";
import type { RouteInput, RouteOutput } from "@/api/route-types";
import { uploadUrl } from "./api.ts";
import { ApiError } from "./api-error.ts";
import { markTabStale, pinnedOrganization } from "./tab-organization.ts";

type ImportKey = "POST /imports" | "POST /labels/import" | "POST /datasets/{name}/imports";
type UploadKey = ImportKey | `${ImportKey}/preview`;
type Problem = ConstructorParameters<typeof ApiError>[1] & { status: number };
type Line = { progress?: { done: number; total: number }; result?: RouteOutput<UploadKey>; problem?: Problem };

/** Bytes while `sending`, records while `storing`. */
export type UploadProgress = { stage: "sending" | "storing"; done: number; total: number };

/** Sends a file as a route's body. It is not `fetch`, which tells nothing of an upload's progress. */
export function upload<Key extends UploadKey>(
  key: Key,
  file: Blob,
  query: Omit<RouteInput<Key>, "upload">,
  { signal, onProgress }: { signal: AbortSignal; onProgress: (progress: UploadProgress) => void },
): Promise<RouteOutput<Key>> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_UPLOAD_BYTES) {
      const detail = `The file is larger than ${MAX_UPLOAD_BYTES / 2 ** 30} GiB. Use crivo import, which has no limit.`;
      throw new ApiError(413, { code: "body_too_large", detail });
    }
    const request = new XMLHttpRequest();
    request.open("POST", uploadUrl(key, query));
    request.setRequestHeader("accept", "application/x-ndjson");
    request.setRequestHeader("content-type", "application/octet-stream");
    const organization = pinnedOrganization();
    if (organization) request.setRequestHeader("crivo-organization", organization);

    request.upload.onprogress = ({ loaded }) => onProgress({ stage: "sending", done: loaded, total: file.size });
    request.onprogress = () => {
      const { progress } = readLastLine(request.responseText);
      if (progress) onProgress({ stage: "storing", ...progress });
    };
    request.onloadend = () => {
      const last = readLastLine(request.responseText);
      if (request.status === 200 && last.result) return resolve(last.result as RouteOutput<Key>);
      const problem = request.status === 200 ? last.problem : (last as Partial<Problem>);
      if (problem?.code === "organization_changed") markTabStale();
      if (problem?.code && problem.detail) return reject(new ApiError(problem.status ?? 0, problem as Problem));
      const cause = request.status > 200 ? `was refused on its way (HTTP ${request.status})` : "was interrupted";
      const detail = `The upload ${cause}. Sending the file again is safe.`;
      return reject(new ApiError(request.status, { code: "unreachable", detail }));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

function readLastLine(text: string): Line {
  const lines = text.trimEnd();
  try {
    return JSON.parse(lines.slice(lines.lastIndexOf("\n") + 1)) ?? {};
  } catch {
    return {};
  }
}
