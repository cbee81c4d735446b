import type { ReactNode } from "react";
import { AlertsScreen } from "@/screens/pipeline/alerts/alerts-screen";

export default function Page(): ReactNode {
  return <AlertsScreen />;
}
