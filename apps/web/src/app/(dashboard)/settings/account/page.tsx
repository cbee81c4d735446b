export { AccountScreen as default } from "@/screens/operate/access/account-screen";
