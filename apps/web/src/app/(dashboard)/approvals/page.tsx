import type { ReactNode } from "react";
import { ApprovalsScreen } from "@/screens/release/approvals/approvals-screen";

export default function Page(): ReactNode {
  return <ApprovalsScreen />;
}
