export { SignInScreen as default } from "@/screens/operate/access/sign-in-screen";
