import type { Permission } from "@crivo/core/access/permissions";
import {
  Activity,
  Bell,
  Boxes,
  ClipboardCheck,
  Database,
  FlaskConical,
  LayoutDashboard,
  ListChecks,
  type LucideIcon,
  Pickaxe,
  Radio,
  Scale,
  ScrollText,
  Settings,
  Split,
  UserCheck,
} from "lucide-react";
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
  { label: "Overview", href: paths.home(), icon: LayoutDashboard },
  {
    label: "Inventory",
    href: paths.inventory(),
    icon: Boxes,
    alsoAt: ["/agents", "/evaluators", "/new-evaluator", "/decisions"],
  },
  { label: "Executions", href: paths.executions(), icon: Activity },
  { label: "Senders", href: paths.senders(), icon: Radio, alsoAt: ["/traces"] },
  { label: "Evaluations", href: paths.evaluations(), icon: ListChecks },
  { label: "Review", href: paths.review(), icon: ClipboardCheck },
  { label: "Mining", href: paths.mining(), icon: Pickaxe },
  { label: "Datasets", href: paths.datasets(), icon: Database },
  { label: "Experiments", href: paths.experiments(), icon: FlaskConical },
  { label: "Rollouts", href: paths.rollouts(), icon: Split },
  { label: "Policies", href: paths.policies(), icon: Scale },
  { label: "Alerts", href: paths.alerts({ status: "open" }), icon: Bell, alsoAt: ["/alerts"] },
  { label: "Approvals", href: paths.approvals(), icon: UserCheck },
  { label: "Audit", href: paths.audit(), icon: ScrollText },
  { label: "Settings", href: paths.settings("organization"), icon: Settings, alsoAt: ["/settings"] },
];
