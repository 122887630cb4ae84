// Searches the book's topics, and unfolds whatever a link leads into. It sets only text.

(() => {
  const FILLER = new Set("a an and are can do does how i in is it my of on the to what when which who with".split(" "));
  const NOT_ITS_OWN = ".topic, .users, .visitor, .jumps, .helpers, .source, .odds, .panel, summary, script";
  const PASSAGES = ".doc, tbody tr, .rows > li, .kind, .given > li, .steps > li, .example";
  const [TITLE, TEXT, FOLDED] = [4, 3, 1]; // what a word is worth, by where it stands

  // Enough for "refreshes" to find "refreshed", and "armour" to find "armor".
  function stem(word) {
    const root = word.replace(/(?<=...)(ing|ed|es|s)$/, "").replace(/(?<=...)e$/, "");
    return root.replace(/(?<=...)our$/, "or");
  }

  function wordsOf(text) {
    const bare = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
    return bare.match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  function textOf(element) {
    const copy = element.cloneNode(true);
    for (const aside of copy.querySelectorAll(".users, .source")) aside.remove();
    for (const part of copy.querySelectorAll("th, td, li")) part.append(" ");
    return copy.textContent.replace(/\s+/g, " ").trim();
  }

  function passage(element, worth) {
    const text = textOf(element);
    return { text, worth, words: wordsOf(text) };
  }

  function read(topic) {
    const own = [...topic.querySelectorAll(PASSAGES)].filter((each) => each.closest(NOT_ITS_OWN) === topic);
    const passages = own.map((each) => passage(each, each.closest("details, .example") ? FOLDED : TEXT));
    return { id: topic.id, title: passage(topic.querySelector(".title"), TITLE), passages };
  }

  function matches({ words }, term) {
    return words.some((word) => word.startsWith(term) || stem(word) === term);
  }

  // Every term must be there. The passage that has most of them is shown, and counts again.
  function judge({ id, title, passages }, terms) {
    const worths = terms.map((term) => Math.max(0, ...[title, ...passages].map((p) => matches(p, term) * p.worth)));
    if (worths.includes(0)) return [];
    const weight = (each) => (terms.filter((term) => matches(each, term)).length + 0.5) * each.worth;
    const best = passages.reduce((one, other) => (weight(other) > weight(one) ? other : one), passages[0]);
    const score = worths.reduce((sum, worth) => sum + worth, weight(title) + (best ? weight(best) / 2 : 0));
    return [{ id, title: title.text, text: best?.text ?? "", score }];
  }

  function itemFor({ id, title, text }) {
    const link = Object.assign(document.createElement("a"), { href: `#${id}`, textContent: title });
    const item = document.createElement("li");
    item.append(link, Object.assign(document.createElement("span"), { textContent: text }));
    return item;
  }

  const [query, count, found] = ["query", "count", "found"].map((id) => document.getElementById(id));
  let topics;

  function search() {
    topics ??= [...document.querySelectorAll(".topic")].map(read);
    const typed = wordsOf(query.value);
    const telling = typed.filter((word) => !FILLER.has(word));
    const terms = (telling.length ? telling : typed).map(stem);
    const results = terms.length ? topics.flatMap((topic) => judge(topic, terms)) : [];
    found.replaceChildren(...results.sort((one, other) => other.score - one.score).map(itemFor));
    count.textContent = terms.length ? `${results.length || "Nothing"} found.` : "";
  }

  function unfold() {
    const target = document.getElementById(location.hash.slice(1));
    const fold = target?.closest("details:not([open])");
    if (!fold) return;
    fold.open = true;
    target.scrollIntoView();
  }

  // In a frame that is given the page as text, a link would count from the address of the page around it.
  function stayInFrame(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || location.protocol !== "about:") return;
    event.preventDefault();
    location.hash = link.hash;
  }

  addEventListener("click", stayInFrame);
  query.addEventListener("input", search);
  query.addEventListener("keydown", (event) => {
    if (event.key === "Enter") found.querySelector("a")?.click();
  });
  addEventListener("pageshow", search);
  addEventListener("pageshow", unfold);
  addEventListener("hashchange", unfold);
  document.getElementById("search").hidden = false;
})();
