import type { ReactNode } from "react";
import { OrganizationScreen } from "@/screens/access/organization-screen";

export default function Page(): ReactNode {
  return <OrganizationScreen />;
}
