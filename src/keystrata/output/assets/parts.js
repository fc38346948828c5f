// Small parts of the page. Users' text enters it only as text nodes and attribute values.

const byId = (id) => document.getElementById(id);

/** element("a.chip", { href }, "text"): a tag with classes, attributes and children. */
function element(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value != null && value !== false) made.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) made.append(child);
  return made;
}

const whole = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);
const shareOf = (count, total) => (count ?? 0) / (total || 1);
const note = (...children) => element("p.note", {}, children);

function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

let statusTimer;

function announce(message) {
  byId("status").textContent = message;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => byId("status").replaceChildren(), 2500);
}

/** A card with a heading. With `table`, a function that gives rows, it can be exported. */
function card(title, table, ...children) {
  const content = [heading(title, table), children];
  return element("section.card.stack", { "aria-label": title }, content);
}

function heading(title, table) {
  return element("div.heading", {}, element("h2", {}, title), table && exports(title, table));
}

// How far each list has been opened, so that going back finds it as it was left.
const opened = new Map();

/** Fills `list` with the first of the items, and adds a button for more. */
function paged(name, list, items, render, first, what = "more") {
  let shown = 0;
  const more = element("button.more", { click: showMore });

  function extend(count) {
    for (const item of items.slice(shown, count)) list.append(render(item));
    shown = Math.min(count, items.length);
    more.textContent = `Show ${what} (${whole(items.length - shown)} left)`;
    more.hidden = shown === items.length;
  }

  function showMore() {
    const next = shown;
    extend(shown + Math.min(Math.max(shown, first), 500));
    opened.set(name, shown);
    list.children[next].querySelector("a")?.focus({ preventScroll: true });
  }

  extend(opened.get(name) ?? first);
  return [list, more];
}
