export { PoliciesScreen as default } from "@/screens/governance/policies/policies-screen";
