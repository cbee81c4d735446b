"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../button.tsx";
import { Menu, MenuDownload, MenuLabel } from "../menu.tsx";

type ExportMenuProps = { what: string; isFiltered: boolean; urlOf: (format: string) => string; quiet: boolean };

/** Plain links, so that the browser streams the file to disk and shows a broken download as failed. */
export function ExportMenu({ what, isFiltered, urlOf, quiet }: ExportMenuProps): ReactNode {
  const trigger = (
    <Button icon={Download} aria-label={`Export ${what}`} {...(quiet && { variant: "ghost", size: "small" })}>
      Export
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuLabel>{isFiltered ? "Every row that matches the filters" : "Every row, from all pages"}</MenuLabel>
      <MenuDownload href={urlOf("csv")}>CSV, for spreadsheets</MenuDownload>
      <MenuDownload href={urlOf("jsonl")}>JSON Lines, for programs</MenuDownload>
    </Menu>
  );
}
