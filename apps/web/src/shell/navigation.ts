import type { Permission } from "@crivo/core/access/permissions";
import { Boxes, ListChecks, type LucideIcon, Scale } from "lucide-react";
import { paths } from "@/client/paths";

export type Destination = {
  label: string;
  href: string;
  icon: LucideIcon;
  /** Other first segments of a path that belong to this entry. */
  alsoAt?: string[];
  /** Without it the entry is hidden. */
  permission?: Permission;
};

/** The sidebar, top to bottom. */
export const NAVIGATION: Destination[] = [
  { label: "Inventory", href: paths.inventory(), icon: Boxes, alsoAt: ["/agents"] },
  { label: "Evaluations", href: paths.evaluations(), icon: ListChecks },
  { label: "Policies", href: paths.policies(), icon: Scale },
];
