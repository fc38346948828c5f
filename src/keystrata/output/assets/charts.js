// Bars and trends. Each is a link, so it works by keyboard and reads as text.

const LABELLED_PERIODS = 7; // more labels than this would overlap on a phone

function bar(share, most, kind = "") {
  const style = `--share: ${shareOf(share, most)}`;
  return element(`span.bar${kind}${share ? "" : ".none"}`, { style });
}

function barRow(target, current, label, figures, ...bars) {
  const attributes = { href: address(target), "aria-current": current && "true" };
  const parts = [element("span", {}, label), element("span.number", {}, figures), bars];
  return element("li", {}, element("a.bar-row", attributes, parts));
}

function phraseLabel(phrase) {
  const arrow = { rising: "▲", falling: "▼" }[phrase.direction];
  const attributes = { role: "img", "aria-label": phrase.direction, title: phrase.direction };
  return [
    element("bdi", {}, phrase.text),
    arrow && element(`span.arrow.${phrase.direction === "rising" ? "rising" : "note"}`, attributes, arrow),
  ];
}

/** The share of each period's documents that hold the phrase. */
function periodShares(phrase) {
  return periods.map((period, index) => shareOf(phrase.periods[index], period.documents));
}

function column(share, most, label) {
  return element("span.column", { style: `--share: ${shareOf(share, most)}` }, label);
}

function spark(phrase) {
  const shares = periodShares(phrase);
  const most = largest(shares);
  const columns = shares.map((share) => column(share, most));
  return element("span.spark", { style: `--periods: ${periods.length}` }, columns);
}

/** A column for each period, which narrows the documents to that period when picked. */
function trendChart(phrase, place) {
  const shares = periodShares(phrase);
  const most = largest(shares);
  const crowded = periods.length > LABELLED_PERIODS;
  const named = [0, periods.length >> 1, periods.length - 1];
  const columns = periods.map((period, index) => {
    const [share, current] = [shares[index], place.period === index];
    const label = `${period.name}: ${percent(share)} of ${counted(period.documents, "document")}`;
    const href = address({ ...place, period: current ? null : index });
    const figure = (!crowded || index === shares.indexOf(most)) && element("span.number", {}, percent(share));
    return element(
      "a.period",
      { href, title: label, "aria-label": label, "aria-current": current && "true" },
      column(share, most, figure),
      (periods.length <= 4 || named.includes(index)) && element("span.number", {}, period.name),
    );
  });
  return element(`div.trend${crowded ? ".crowded" : ""}`, { style: `--periods: ${periods.length}` }, columns);
}
