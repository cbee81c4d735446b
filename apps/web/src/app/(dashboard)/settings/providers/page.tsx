export { ProvidersScreen as default } from "@/screens/governance/providers/providers-screen";
