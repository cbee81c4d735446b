import type { ReactNode } from "react";
import { PrivacyScreen } from "@/screens/governance/privacy/privacy-screen";

export default function Page(): ReactNode {
  return <PrivacyScreen />;
}
