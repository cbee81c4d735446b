export { MembersScreen as default } from "@/screens/operate/access/members-screen";
