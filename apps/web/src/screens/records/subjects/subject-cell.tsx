import type { ReactNode } from "react";
import { LinkCell } from "@/ui/table/table";
import { describeSubject, nameOfSubject, pathToSubject, type Subject } from "./subject.ts";

export function SubjectCell({ subject, href, note }: { subject: Subject; href?: string; note?: string }): ReactNode {
  const name = nameOfSubject(subject);
  const notes = [describeSubject(subject), note].filter(Boolean).join(" · ");
  return <LinkCell href={href ?? pathToSubject(subject)} text={name} title={name} note={notes || undefined} />;
}
