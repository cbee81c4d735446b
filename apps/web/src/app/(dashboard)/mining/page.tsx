export { MiningScreen as default } from "@/screens/quality/mining/mining-screen";
