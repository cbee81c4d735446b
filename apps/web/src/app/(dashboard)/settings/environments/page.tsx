export { EnvironmentsScreen as default } from "@/screens/governance/environments/environments-screen";
