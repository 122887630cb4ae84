/** What a file's name says of it. A `file` is a bundled name or a path. */

export const isBundled = (file: string) => BUNDLED_RULESETS.some(({ name }) => name === file);

export const isYaml = (file: string) => isBundled(file) || /\.(ya?ml|json)$/i.test(file);

export const titleOf = (file: string) => BUNDLED_RULESETS.find(({ name }) => name === file)?.title ?? file;

/** It is short, and its one ladder is quickly grasped. */
export const FIRST_GAME = isBundled("pbta") ? "pbta" : BUNDLED_RULESETS[0].name;
