export { SendersScreen as default } from "@/screens/pipeline/senders/senders-screen";
