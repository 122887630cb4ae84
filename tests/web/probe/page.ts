// Stands in for the site's page, so that tests can drive its lanes and workers.

import { Lane } from "../../../web/src/engine/lane";
import { quick } from "../../../web/src/engine/lanes";
import { files, openStore, writeText } from "../../../web/src/store/files";

await openStore();

/** What a call gives, or the problems or the name of what it throws. */
function settled(call: Promise<unknown>) {
  return call.then(
    (result) => ({ result }),
    (error) => ({ error: error.problems ?? String(error) }),
  );
}

const text = (path: string) => files.value.has(path) && new TextDecoder().decode(files.value.get(path));

Object.assign(window, { Lane, quick, settled, text, writeText });
