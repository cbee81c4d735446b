export { SsoReturnScreen as default } from "@/screens/operate/access/sso-return-screen";
