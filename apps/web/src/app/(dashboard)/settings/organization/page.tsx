import type { ReactNode } from "react";
import { OrganizationScreen } from "@/screens/operate/access/organization-screen";

export default function Page(): ReactNode {
  return <OrganizationScreen />;
}
