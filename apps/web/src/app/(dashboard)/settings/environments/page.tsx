import type { ReactNode } from "react";
import { EnvironmentsScreen } from "@/screens/governance/environments/environments-screen";

export default function Page(): ReactNode {
  return <EnvironmentsScreen />;
}
