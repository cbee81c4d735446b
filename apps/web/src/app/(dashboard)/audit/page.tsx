import type { ReactNode } from "react";
import { AuditScreen } from "@/screens/evidence/audit/audit-screen";

export default function Page(): ReactNode {
  return <AuditScreen />;
}
