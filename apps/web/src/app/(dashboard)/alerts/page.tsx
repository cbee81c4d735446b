import type { ReactNode } from "react";
import { AlertsScreen } from "@/screens/alerts/alerts-screen";

export default function Page(): ReactNode {
  return <AlertsScreen />;
}
