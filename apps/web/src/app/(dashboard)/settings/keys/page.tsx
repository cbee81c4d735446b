export { KeysScreen as default } from "@/screens/operate/access/keys-screen";
