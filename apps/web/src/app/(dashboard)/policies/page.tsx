import type { ReactNode } from "react";
import { PoliciesScreen } from "@/screens/governance/policies/policies-screen";

export default function Page(): ReactNode {
  return <PoliciesScreen />;
}
