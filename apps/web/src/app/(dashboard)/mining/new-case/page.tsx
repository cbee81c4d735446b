export { MineCaseScreen as default } from "@/screens/quality/mining/mine-case-screen";
