import type { ReactNode } from "react";
import { ApprovalsScreen } from "@/screens/approvals/approvals-screen";

export default function Page(): ReactNode {
  return <ApprovalsScreen />;
}
