import { quick } from "../../engine/lanes";
import { stored } from "./calls";
import { type FileText, split } from "./storage";

/** A bundled ruleset, or a file in any encoding. */
export async function readAny(file: string, signal?: AbortSignal): Promise<FileText> {
  return split(await quick.call(stored, { file }, { signal }));
}
