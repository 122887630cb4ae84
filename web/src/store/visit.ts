/**
 * A page that was opened by a link is a visit: it has the link's files and state, in memory. It is one for as long as
 * it lives, so that no screen can carry a stranger's text over into the user's own files.
 */

import { isLink, type Link, type LinkFault, readLink } from "./links";
import { readNote } from "./notes";

// The page's script takes two tasks, and the first pays for opening Web Storage. The address is read in the second,
// which also starts to listen for changes to it.
for (const area of ["localStorage", "sessionStorage"] as const) readNote("", area);
await new Promise((resume) => setTimeout(resume));

const opened = isLink(location.hash) ? readLink(location.hash) : null;

export const visit: Link | null = typeof opened === "string" ? null : opened;
export const linkFault: LinkFault | null = typeof opened === "string" ? opened : null;
