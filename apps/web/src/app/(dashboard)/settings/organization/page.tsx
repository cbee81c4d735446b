export { OrganizationScreen as default } from "@/screens/operate/access/organization-screen";
