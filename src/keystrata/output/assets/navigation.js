// The address after # says what is shown, so links, bookmarks and the browser's Back all work.

function address({ query, phrase, group, period, entry, problems }) {
  const parts = { q: query || null, phrase: phrase?.index, group, period, document: entry?.index, problems: problems || null };
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value != null))}`;
}

function currentPlace() {
  const given = new URLSearchParams(location.hash.slice(1));
  const index = (name, items) => {
    const value = Number.parseInt(given.get(name));
    return items[value] ? value : null;
  };
  const query = given.get("q") ?? "";
  return {
    query,
    pattern: searchPattern(query),
    phrase: phrases[index("phrase", phrases)],
    group: index("group", groups),
    period: index("period", periods),
    entry: documents[index("document", documents)],
    problems: given.has("problems"),
  };
}

function viewOf(place) {
  // Once a phrase is picked, it is what gets marked, and the search only narrows the phrases.
  if (place.phrase) place = { ...place, pattern: null };
  if (place.entry) return documentView(place);
  if (place.phrase) return phraseView(place);
  if (place.problems) return problemsView(place);
  if (place.pattern) return searchView(place);
  return documents.length === 1 ? documentView({ entry: documents[0] }) : overview(place);
}

function goBack() {
  const place = currentPlace();
  if (history.state?.depth) history.back();
  else go(address(place.entry ? { ...place, entry: null } : {}), true);
}

const fill = (parent, content) => parent.replaceChildren(...element("div", {}, content).childNodes);

function render() {
  const place = currentPlace();
  const picked = Boolean(place.phrase || place.entry || place.problems);
  const listScroll = byId("phrases").scrollTop;
  if (byId("search").value !== place.query) byId("search").value = place.query;
  document.querySelector("main").classList.toggle("has-pick", picked);
  fill(byId("phrases"), phraseList(place));
  fill(byId("view"), [picked && element("button.back", { click: goBack }, "← Back"), viewOf(place)]);
  byId("phrases").scrollTop = listScroll;
}

/** Shows another place. The one that is left remembers its scroll and the link that was followed. */
function go(hash, replace, link) {
  const depth = history.state?.depth ?? 0;
  if (replace) {
    history.replaceState({ depth }, "", hash);
  } else {
    const followed = link && { within: link.closest("[id]").id, href: link.getAttribute("href") };
    history.replaceState({ depth, scroll: scrollY, followed }, "");
    history.pushState({ depth: depth + 1 }, "", hash);
  }
  render();
}

function follow(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const before = currentPlace();
  const viewLinks = () => [...byId("view").querySelectorAll("a")];
  const position = viewLinks().indexOf(link);
  const target = new URLSearchParams(link.hash.slice(1));
  const samePhrase = before.phrase && target.get("phrase") === String(before.phrase.index);
  const onlyFilters = samePhrase && position >= 0 && !before.entry && !target.has("document");
  go(link.getAttribute("href"), onlyFilters, link);
  const focused = (onlyFilters && viewLinks()[position]) || byId("view").querySelector(".picked") || byId("view").querySelector(".back");
  focused?.focus({ preventScroll: true });
  if (!onlyFilters) scrollTo(0, 0);
}

function restore() {
  render();
  const { scroll = 0, followed } = history.state ?? {};
  const links = followed ? [...byId(followed.within).querySelectorAll("a")] : [];
  links.find((link) => link.getAttribute("href") === followed.href)?.focus({ preventScroll: true });
  scrollTo(0, scroll);
}

function search() {
  const { query, phrase, entry } = currentPlace();
  const refines = Boolean(query) && !phrase && !entry; // one step back leaves the whole search
  go(address({ query: byId("search").value }), refines);
  byId("phrases").scrollTop = 0;
}

function shortcut(event) {
  if (event.target === byId("search") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Escape" && location.hash.length > 1) {
    goBack();
  }
}

function start() {
  const link = element("a", { href: address({ problems: true }) }, `${whole(troubled.length)} with a warning or error`);
  fill(byId("facts"), [data.facts.join(" · "), troubled.length > 0 && [" · ", link]]);
  history.scrollRestoration = "manual";
  addEventListener("click", follow);
  addEventListener("keydown", shortcut);
  addEventListener("popstate", restore);
  byId("skip").addEventListener("click", () => byId("view").focus());
  byId("search").addEventListener("input", search);
  byId("search-form").addEventListener("submit", (event) => event.preventDefault());
  render();
}

start();
