const OUR_FORMAT = /^["']?format["']?[ \t]*:[ \t]*1[ \t]*(#|$)/m;
const OUR_KEY =
  /^["']?(extends|ruleset|chapters|rules|actions|ladders|tables|random_tables|sheet|triggers)["']?[ \t]*:/m;

/** Which files are ours is for the server to say. This only decides who is told that the server is missing. */
export function isSurelyOurs(text: string): boolean {
  return OUR_FORMAT.test(text) && OUR_KEY.test(text);
}
