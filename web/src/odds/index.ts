export { ask } from "./inquiry";
