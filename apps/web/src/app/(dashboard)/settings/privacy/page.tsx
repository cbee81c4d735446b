export { PrivacyScreen as default } from "@/screens/governance/privacy/privacy-screen";
