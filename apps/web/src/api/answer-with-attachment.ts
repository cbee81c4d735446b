import { PLAIN_IMAGE_TYPES } from "@crivo/core/attachments/reference";
import { sniffType } from "@crivo/core/attachments/signatures";
import type { AttachmentFile } from "@crivo/services/records/attachments/load-attachments";
import { getExtension } from "hono/utils/mime";
import { API_HEADERS } from "./security-headers.ts";

export const DOWNLOAD_TYPE = "application/octet-stream";

/** A sender chose these bytes. Only what is a plain image by its own first bytes is shown; all else is a download. */
export function answerWithAttachment({ digest, media_type, content }: AttachmentFile): Response {
  const sniffed = sniffType(content) ?? "";
  const isShown = PLAIN_IMAGE_TYPES.has(sniffed);
  const name = `${digest.slice(0, 12)}.${getExtension(media_type) ?? /\/(wav|docx|xlsx|md)$/.exec(media_type)?.[1] ?? "bin"}`;
  return new Response(new Uint8Array(content), {
    headers: {
      "content-type": isShown ? sniffed : DOWNLOAD_TYPE,
      "content-disposition": `${isShown ? "inline" : "attachment"}; filename="${name}"`,
      "content-security-policy": `${API_HEADERS["content-security-policy"]}; sandbox`,
    },
  });
}
