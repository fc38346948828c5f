// Documents: as a list of excerpts, and one in full.

const CONTEXT = 110; // characters on each side of a mark
const OPENING = 300; // characters of a document that is shown from its start
const MOST_EXCERPTS = 3;

/** The part of a text between two offsets, with the spans in it marked. */
function marked(text, spans, from = 0, to = text.length, tag = "mark") {
  const nodes = [];
  for (const [start, end] of spans) {
    if (end <= from || start >= to) continue;
    nodes.push(text.slice(from, start), element(tag, {}, text.slice(Math.max(from, start), end)));
    from = end;
  }
  return [...nodes, text.slice(from, to)];
}

/** The nearest offset that splits no word or, in a script without spaces, no character. */
function cutAt(text, offset) {
  if (offset <= 0 || offset >= text.length) return Math.max(0, Math.min(offset, text.length));
  const space = text.slice(offset, offset + 20).search(/\s/);
  return space >= 0 ? offset + space : offset + /[\udc00-\udfff]/.test(text[offset]);
}

function excerpts(text, spans) {
  const around = ([start, end]) => [cutAt(text, start - CONTEXT), cutAt(text, end + CONTEXT)];
  const windows = joined(spans.slice(0, MOST_EXCERPTS).map(around));
  return text.length <= OPENING || !windows.length ? [[0, cutAt(text, OPENING)]] : windows;
}

function documentName(entry) {
  return /^\d+$/.test(entry.id) ? `No. ${entry.id}` : entry.id;
}

function documentFacts(entry) {
  const group = groups[entry.group];
  const facts = [
    entry.title && documentName(entry),
    group && `${data.groupColumn}: ${group.name}`,
    entry.date,
    entry.copies && `${whole(entry.copies)} copies`,
    entry.language,
    entry.method,
  ];
  return facts.filter(Boolean).join(" · ");
}

function problems(entry) {
  return [
    entry.error && element("p.error", {}, `Failed: ${entry.error}`),
    (entry.warnings ?? []).map((warning) => element("p.warning", {}, `Warning: ${warning}`)),
  ];
}

function documentItem(entry, place) {
  const text = entry.text ?? "";
  const picked = place.phrase || place.pattern;
  const tag = picked ? "mark" : "mark.soft";
  const spans = spansIn(entry, false, place);
  const windows = excerpts(text, picked ? spans : []);
  const name = entry.title ? marked(entry.title, picked ? spansIn(entry, true, place) : []) : documentName(entry);
  const link = element("a", { href: address({ ...place, entry }), dir: "auto" }, name);
  return element(
    "li.stack",
    {},
    element("h3", {}, link, element("span.note", {}, documentFacts(entry))),
    problems(entry),
    element(
      "p.text",
      { dir: "auto" },
      windows.map(([from, to]) => [from > 0 && " … ", marked(text, spans, from, to, tag)]),
      windows.at(-1)[1] < text.length && " …",
    ),
  );
}

function documentTable(entries) {
  const columns = {
    id: (entry) => entry.id,
    title: (entry) => entry.title,
    group: (entry) => groups[entry.group]?.name,
    date: (entry) => entry.date,
    text: (entry) => entry.text,
    phrases: (entry) => entry.marks.map((mark) => phrases[mark.phrase].text).join("; "),
    warnings: (entry) => entry.warnings?.join("; "),
    error: (entry) => entry.error,
  };
  const used = Object.entries(columns).filter(([name, cell]) => name === "id" || entries.some(cell));
  return [used.map(([name]) => name), ...entries.map((entry) => used.map(([, cell]) => cell(entry)))];
}

function documentsCard(title, entries, place, ...more) {
  const render = (entry) => documentItem(entry, place);
  const list = paged(`documents ${address(place)}`, element("ol.documents", {}), entries, render, 20);
  return card(title, entries.length > 0 && (() => documentTable(entries)), more, list);
}

/** The whole text, with each sentence shaded by its salience where that is known. */
function shaded(entry, spans) {
  const nodes = [];
  let [done, next] = [0, 0];
  const upTo = (end) => {
    const first = next;
    while (next < spans.length && spans[next][0] < end) next++;
    const part = marked(entry.text, spans.slice(first, next), done, end);
    done = Math.max(done, end, spans[next - 1]?.[1] ?? 0);
    return part;
  };
  for (const [start, end, salience] of entry.sentences ?? []) {
    nodes.push(upTo(start), element("span.sentence", { style: `--salience: ${salience}` }, upTo(end)));
  }
  return [nodes, upTo(entry.text.length)];
}

function documentView(place) {
  const { entry } = place;
  const title = entry.title ? marked(entry.title, spansIn(entry, true, place)) : documentName(entry);
  const mentions = (mark) => mark.spans.length + mark.titleSpans.length;
  const scored = entry.marks.some((mark) => mark.score != null);
  const size = (mark) => (scored ? mark.score : mentions(mark));
  const most = largest(entry.marks.map(size));
  const row = (mark) => {
    const phrase = phrases[mark.phrase];
    const figure = scored ? mark.score.toFixed(3) : `${mentions(mark)}×`;
    return barRow({ phrase }, phrase === place.phrase, phraseLabel(phrase), figure, bar(size(mark), most));
  };
  const table = () => [
    ["phrase", "mentions", ...(scored ? ["score"] : [])],
    ...entry.marks.map((mark) => [phrases[mark.phrase].text, mentions(mark), ...(scored ? [mark.score] : [])]),
  ];
  const side = entry.marks.length
    ? [heading("Phrases", table), paged(`marks ${entry.index}`, element("ol.bars", {}), entry.marks, row, 20)]
    : note("No phrases.");
  const text = entry.text && shaded(entry, spansIn(entry, false, place));
  const legend = entry.sentences?.length > 1 && note("The more central a sentence is to the text, the deeper its shade.");
  return element(
    "article.card.stack",
    {},
    element("h2.picked", { tabindex: -1, dir: "auto" }, title),
    note(documentFacts(entry)),
    problems(entry),
    element(
      "div.reading",
      {},
      element("div.stack", {}, element("p.text", { dir: "auto" }, text), legend),
      !entry.error && element("div.stack", { style: "--gap: 0.4rem" }, side),
    ),
  );
}
