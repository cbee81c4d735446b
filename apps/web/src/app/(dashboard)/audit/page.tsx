export { AuditScreen as default } from "@/screens/evidence/audit/audit-screen";
