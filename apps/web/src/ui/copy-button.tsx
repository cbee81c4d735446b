import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button.tsx";
import { toastError } from "./toast.tsx";

/** `what` completes "Copy …". */
export function CopyButton({ text, what }: { text: string; what: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toastError(
        new Error("The browser refused to copy, as it does without HTTPS. Select the text and copy it by hand."),
      );
    }
  };
  return <IconButton icon={isCopied ? Check : Copy} label={isCopied ? "Copied" : `Copy ${what}`} onClick={copy} />;
}

/** A command, key or link that is meant to be copied. */
export function Snippet({ text, what }: { text: string; what: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-sunken py-1 pr-1 pl-3 text-left text-ink">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1 font-mono text-xs/5">{text}</pre>
      <CopyButton text={text} what={what} />
    </div>
  );
}
