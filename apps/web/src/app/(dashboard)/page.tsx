import type { ReactNode } from "react";
import { OverviewScreen } from "@/screens/operate/overview/overview-screen";

export default function Page(): ReactNode {
  return <OverviewScreen />;
}
