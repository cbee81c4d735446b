import type { ReactNode } from "react";
import { OverviewScreen } from "@/screens/overview/overview-screen";

export default function Page(): ReactNode {
  return <OverviewScreen />;
}
