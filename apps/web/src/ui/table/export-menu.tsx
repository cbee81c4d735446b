import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { saveFrom } from "@/client/save-file";
import { Button } from "../button.tsx";
import { Menu, MenuItem, MenuLabel } from "../menu.tsx";
import { toastError } from "../toast.tsx";

type ExportMenuProps = {
  what: string;
  isFiltered: boolean;
  quiet: boolean;
  urlOf: (format: string) => string;
  refetch: () => Promise<{ error: Error | null }>;
};

/** It follows a link, so that the browser streams the file to disk and shows a broken download as failed. */
export function ExportMenu({ what, isFiltered, quiet, urlOf, refetch }: ExportMenuProps): ReactNode {
  const download = async (format: string): Promise<void> => {
    // A link can't say which organization this tab shows, nor explain an ended session. The list's own request can.
    const { error } = await refetch();
    if (error) return toastError(error);
    saveFrom(urlOf(format));
  };
  const trigger = (
    <Button icon={Download} aria-label={`Export ${what}`} {...(quiet && { variant: "ghost", size: "small" })}>
      Export
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuLabel>{isFiltered ? "Every row that matches the filters" : "Every row, from all pages"}</MenuLabel>
      <MenuItem onSelect={() => download("csv")}>CSV, for spreadsheets</MenuItem>
      <MenuItem onSelect={() => download("jsonl")}>JSON Lines, for programs</MenuItem>
    </Menu>
  );
}
