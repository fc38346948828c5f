// The data, as output/page.py describes it, and the questions that the views ask of it.

const data = JSON.parse(byId("data").textContent);
const { documents, phrases, groups = [], periods = [], rising = [] } = data;

const holders = phrases.map(() => []);
phrases.forEach((phrase, index) => (phrase.index = index));
documents.forEach((entry, index) => {
  entry.index = index;
  entry.marks = (entry.marks ?? []).map(([phrase, spans, titleSpans, score]) => {
    if (holders[phrase].at(-1) !== entry) holders[phrase].push(entry);
    return { phrase, spans, titleSpans, score };
  });
});

const leading = data.leading.map((index) => phrases[index]);
const troubled = documents.filter((entry) => entry.error || entry.warnings);

/** A pattern for the query that ignores letter case, accents and the kind of space or apostrophe. */
function searchPattern(query) {
  const letters = Array.from(query.trim().replace(/\s+/g, " ").normalize("NFC").toLowerCase());
  return letters.length ? new RegExp(letters.map(letterPattern).join(""), "giu") : null;
}

const ACCENTED = new Map();
for (let code = 0xe0; code < 0x250; code++) {
  const letter = String.fromCodePoint(code);
  const [plain, accent] = letter.normalize("NFD");
  if (accent) ACCENTED.set(plain, (ACCENTED.get(plain) ?? "") + letter);
}

function letterPattern(letter) {
  if (letter === " ") return "\\s+";
  if ("'’".includes(letter)) return "['’]";
  if (ACCENTED.has(letter)) return `[${letter}${ACCENTED.get(letter)}]\\p{M}*`;
  return letter.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
}

const matches = (pattern, ...texts) => texts.some((text) => text && text.search(pattern) >= 0);

function phrasesMatching(pattern) {
  return phrases
    .filter((phrase) => matches(pattern, phrase.text, ...(phrase.variants ?? [])))
    .sort((a, b) => b.documents - a.documents);
}

function documentsMatching(pattern) {
  return documents.filter((entry) => matches(pattern, entry.title, entry.text, String(entry.id)));
}

/** Where to mark a document's text or title: at a phrase, or else at a search's matches. */
function spansIn(entry, inTitle, { phrase, pattern }) {
  if (pattern) {
    const found = ((inTitle ? entry.title : entry.text) ?? "").matchAll(pattern);
    return Array.from(found, (match) => [match.index, match.index + match[0].length]);
  }
  const marks = entry.marks.filter((mark) => !phrase || mark.phrase === phrase.index);
  return joined(marks.flatMap((mark) => (inTitle ? mark.titleSpans : mark.spans)));
}

/** In text order, with overlapping spans made one. */
function joined(spans) {
  const result = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
