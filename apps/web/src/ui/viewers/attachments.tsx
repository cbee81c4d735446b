import {
  type Attachment,
  describeAttachment,
  listAttachments,
  nameAttachments,
  PLAIN_IMAGE_TYPES,
} from "@crivo/core/attachments/reference";
import { Download, FileX } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useMemo, useState } from "react";
import { Button } from "../button.tsx";
import { formatNumber } from "../format.ts";

const SHOWN_AT_ONCE = 24;

/** Gives the address of an attachment of the run on screen. Outside it, none is shown. */
export const AttachmentSource = createContext<((digest: string) => string) | null>(null);

/** A text with a few words in place of each reference. */
export function withAttachmentNames(text: string): string {
  return nameAttachments(text, (attachment) => `[${describeAttachment(attachment)}]`);
}

/** The images that a value names, and its other files to download. */
export function AttachmentsIn({ value }: { value: unknown }): ReactNode {
  const addressOf = use(AttachmentSource);
  const files = useMemo(
    () => (addressOf ? listAttachments(value).map((one) => ({ ...one, href: addressOf(one.digest) })) : []),
    [value, addressOf],
  );
  return <AttachmentList files={files} />;
}

type Linked = Attachment & { href: string };

export function AttachmentList({ files }: { files: Linked[] }): ReactNode {
  const [limit, setLimit] = useState(SHOWN_AT_ONCE);
  if (files.length === 0) return null;
  return (
    <ul aria-label="Attachments" className="my-2 flex flex-wrap items-end gap-3">
      {files.slice(0, limit).map((file) => (
        <li key={file.href} className="min-w-0 max-w-full text-muted text-xs">
          <File {...file} />
        </li>
      ))}
      {files.length > limit && (
        <li>
          <Button size="small" onClick={() => setLimit(limit + SHOWN_AT_ONCE)}>
            Show more of {formatNumber(files.length)}
          </Button>
        </li>
      )}
    </ul>
  );
}

function File({ href, ...attachment }: Linked): ReactNode {
  const [isImage, setIsImage] = useState(PLAIN_IMAGE_TYPES.has(attachment.media_type));
  const label = describeAttachment(attachment);
  if (!isImage) return <DownloadLink href={href} label={label} />;
  return (
    <a href={href} target="_blank" rel="noreferrer" className="block space-y-1 hover:underline">
      <img
        src={href}
        alt="Attached to the run"
        loading="lazy"
        onError={() => setIsImage(false)}
        className="max-h-64 min-h-8 min-w-8 max-w-full rounded-md border bg-sunken object-contain"
      />
      <span className="block">{label}</span>
    </a>
  );
}

/** A reference may have come without its bytes, and a link would then save an error as the file. */
function DownloadLink({ href, label }: { href: string; label: string }): ReactNode {
  const [isMissing, setIsMissing] = useState(false);
  useEffect(() => {
    fetch(href, { method: "HEAD" }).then(
      ({ status }) => setIsMissing(status >= 400 && status < 500),
      () => setIsMissing(false),
    );
  }, [href]);
  const frame = "flex items-center gap-1.5 rounded-md border px-2.5 py-1.5";
  return isMissing ? (
    <span className={frame}>
      <FileX className="size-3.5 shrink-0" /> {label}: not stored
    </span>
  ) : (
    <a href={href} download className={`${frame} hover:bg-hover`}>
      <Download className="size-3.5 shrink-0" /> Download {label}
    </a>
  );
}
