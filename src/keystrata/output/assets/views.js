// What the page shows: the list of phrases, the overview, and one phrase.

const isNarrow = () => matchMedia("(max-width: 52rem)").matches;
const rounded = (share) => Number(share.toPrecision(4));

function phraseTable(listed) {
  const row = (phrase) => [
    phrase.text,
    phrase.documents,
    rounded(phrase.documents / data.total),
    (phrase.variants ?? []).join("; "),
    ...periodShares(phrase).map(rounded),
  ];
  return [["phrase", "documents", "share", "variants", ...periods.map((period) => period.name)], ...listed.map(row)];
}

function phraseList(place) {
  const listed = place.pattern ? phrasesMatching(place.pattern) : leading;
  const most = largest(listed.map((phrase) => phrase.documents));
  const row = (phrase) => {
    const figures = [whole(phrase.documents), element("span.note", {}, ` · ${percent(phrase.documents / data.total)}`)];
    const target = { query: place.query, phrase };
    return barRow(target, phrase === place.phrase, phraseLabel(phrase), figures, bar(phrase.documents, most));
  };
  const title = place.pattern ? counted(listed.length, "phrase") : "Leading phrases";
  return [
    heading(title, listed.length > 0 && (() => phraseTable(listed))),
    note(listed.length ? data.explanation : place.pattern ? "No phrase matches." : "No phrases were found."),
    paged(`phrases ${place.query}`, element("ol.bars", {}), listed, row, isNarrow() ? 10 : 30),
  ];
}

function groupPanel(index, most) {
  const group = groups[index];
  const row = ({ phrase, share, elsewhere }) => {
    const figures = [percent(share), element("span.note", {}, ` vs ${percent(elsewhere)}`)];
    const bars = [bar(share, most), bar(elsewhere, most, ".other")];
    return barRow({ phrase: phrases[phrase], group: index }, false, element("bdi", {}, phrases[phrase].text), figures, bars);
  };
  return element(
    "div.stack",
    {},
    element("h3", {}, element("bdi", {}, group.name), element("span.note.number", {}, counted(group.documents, "document"))),
    group.phrases.length
      ? paged(`group ${index}`, element("ol.bars", {}), group.phrases, row, groups.length > 3 ? 5 : 8)
      : note("Nothing sets it apart beyond chance."),
  );
}

function groupsCard() {
  const rows = (group) =>
    group.phrases.map((line) => [group.name, phrases[line.phrase].text, line.documents, line.share, line.elsewhere]);
  const table = () => [["group", "phrase", "documents", "share", "share_elsewhere"], ...groups.flatMap(rows)];
  const isPlain = (index) => !groups[index].phrases.length;
  const order = [...groups.keys()].sort((a, b) => isPlain(a) - isPlain(b));
  const most = largest(groups.flatMap((group) => group.phrases.map((line) => line.share)));
  return card(
    `By ${data.groupColumn}: what sets each group apart`,
    table,
    note("The share of the group's documents that hold the phrase, against its share in the rest."),
    paged("groups", element("div.panels", {}), order, (index) => groupPanel(index, most), 6, "more groups"),
  );
}

function risingCard() {
  const listed = rising.map((index) => phrases[index]);
  const row = (phrase) => barRow({ phrase }, false, element("bdi", {}, phrase.text), spark(phrase));
  const span = `from ${periods[0].name} to ${periods.at(-1).name}`;
  return card(
    "Rising",
    listed.length > 0 && (() => phraseTable(listed)),
    note(listed.length ? `Phrases whose share of the documents grew ${span}.` : `No phrase rose beyond chance ${span}.`),
    paged("rising", element("ol.bars.sparks", {}), listed, row, 6),
  );
}

function overview(place) {
  const title = data.sampled ? `A sample of ${whole(documents.length)} documents` : counted(documents.length, "document");
  return [groups.length > 0 && groupsCard(), periods.length > 1 && risingCard(), documentsCard(title, documents, place)];
}

function searchView(place) {
  const found = documentsMatching(place.pattern);
  return documentsCard(`${counted(found.length, "document")} with “${place.query.trim()}”`, found, place);
}

function problemsView(place) {
  return documentsCard(`${counted(troubled.length, "document")} with a warning or error`, troubled, place);
}

function groupShares(phrase, place) {
  const shares = groups.map((group, index) => shareOf(phrase.groups[index], group.documents));
  const most = largest(shares);
  const row = (index) => {
    const current = place.group === index;
    const figures = [whole(phrase.groups[index] ?? 0), element("span.note", {}, ` · ${percent(shares[index])}`)];
    const label = element("bdi", {}, groups[index].name);
    return barRow({ ...place, group: current ? null : index }, current, label, figures, bar(shares[index], most));
  };
  const order = [...groups.keys()];
  if (groups.length > 6) order.sort((a, b) => shares[b] - shares[a]);
  return paged(`shares ${phrase.index}`, element("ol.bars", {}), order, row, 6);
}

function phraseFigures(phrase) {
  const rows = (kind, parts, counts) =>
    parts.map((part, index) => [phrase.text, kind, part.name, counts[index] ?? 0, rounded(shareOf(counts[index], part.documents))]);
  return [
    ["phrase", "by", "value", "documents", "share"],
    ...rows(data.groupColumn, groups, phrase.groups),
    ...rows(data.period, periods, phrase.periods),
  ];
}

function phraseView(place) {
  const { phrase, group, period } = place;
  const others = (phrase.variants ?? []).filter((variant) => variant.toLowerCase() !== phrase.text.toLowerCase());
  const panel = (title, content) => element("div.stack", {}, element("h3", {}, title), content);
  const panels = [
    periods.length > 0 && panel(`Share by ${data.period}`, trendChart(phrase, place)),
    groups.length > 0 && panel(`Share by ${data.groupColumn}`, groupShares(phrase, place)),
  ].filter(Boolean);
  const about = element(
    "section.card.stack",
    {},
    element(
      "div.heading",
      {},
      element("h2.picked", { tabindex: -1 }, phraseLabel(phrase)),
      panels.length > 0 && exports(`Shares of ${phrase.text}`, () => phraseFigures(phrase)),
    ),
    note(
      `${data.relation} ${whole(phrase.documents)} of ${counted(data.total, "document")} (${percent(phrase.documents / data.total)})`,
      phrase.direction && `, and ${phrase.direction}`,
      others.length ? `. Also written ${others.map((variant) => `“${variant}”`).join(", ")}. ` : ". ",
      element("a", { href: address({ query: phrase.text }) }, "Search for these words"),
    ),
    panels.length > 0 && element("div.panels", {}, panels),
  );

  const fits = (entry) => (group ?? entry.group) === entry.group && (period ?? entry.period) === entry.period;
  const found = holders[phrase.index].filter(fits);
  const filter = (name, text) =>
    element("a.chip", { href: address({ ...place, [name]: null }), title: "Remove this filter" }, `${text} ✕`);
  const filters = [
    group != null && filter("group", `${data.groupColumn}: ${groups[group].name}`),
    period != null && filter("period", periods[period].name),
  ].filter(Boolean);
  const title = counted(found.length, "document") + (data.sampled ? " of the sample" : "");
  return [about, documentsCard(title, found, place, filters.length > 0 && element("div.row", {}, filters))];
}
