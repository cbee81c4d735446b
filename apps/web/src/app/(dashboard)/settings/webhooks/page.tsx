export { WebhooksScreen as default } from "@/screens/operate/webhooks/webhooks-screen";
