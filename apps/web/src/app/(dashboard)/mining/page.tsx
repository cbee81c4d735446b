import type { ReactNode } from "react";
import { MiningScreen } from "@/screens/quality/mining/mining-screen";

export default function Page(): ReactNode {
  return <MiningScreen />;
}
