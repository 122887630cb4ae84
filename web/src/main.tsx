import "./ui/theme.css";
import "./ui/controls.css";
import { render } from "preact";
import { quick } from "./engine/lanes";
import { installForOffline } from "./offline/install";
import { App } from "./shell/App";
import { openStore } from "./store/files";
import { resumeChanges } from "./tuning/sessions";

quick.start();
await openStore();
await new Promise((resume) => setTimeout(resume)); // the first render gets a task of its own
document.getElementById("unstarted")?.remove();
render(<App />, document.body);
installForOffline();
resumeChanges();
