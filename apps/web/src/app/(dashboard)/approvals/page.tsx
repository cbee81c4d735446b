export { ApprovalsScreen as default } from "@/screens/release/approvals/approvals-screen";
