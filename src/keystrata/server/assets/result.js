// The list of phrases, and the text in which each lights up its places.

const MOST_SHOWN = 100_000; // characters; a browser takes seconds to lay out millions
const FIRST_LISTED = 50;

/** The text cut wherever a phrase starts or ends: [text, the phrases that cover it]. */
function stretches(text, phrases) {
  // Offsets count code points, where a string counts UTF-16 units.
  const characters = Array.from(text.slice(0, 2 * MOST_SHOWN)).slice(0, MOST_SHOWN);
  const spans = phrases.flatMap((phrase) => phrase.spans.map(([start, end]) => ({ start, end, phrase })));
  const opening = spans.filter(({ end }) => end <= characters.length).sort((a, b) => b.start - a.start);
  const edges = new Set([0, characters.length, ...opening.flatMap(({ start, end }) => [start, end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  let open = [];
  return cuts.slice(1).map((stop, index) => {
    const start = cuts[index];
    open = open.filter(({ end }) => end > start);
    while (opening.at(-1)?.start === start) open.push(opening.pop());
    return [characters.slice(start, stop).join(""), open.map(({ phrase }) => phrase)];
  });
}

function table(phrases) {
  const extra = ["label", "id"].filter((name) => phrases.some((phrase) => phrase[name] != null));
  const row = (phrase) => [phrase.text, ...extra.map((name) => phrase[name]), phrase.score.toPrecision(4), phrase.spans.length];
  return [["keyphrase", ...extra, "score", "count"], ...phrases.map(row)];
}

/** From 0 to 1. Most methods' scores are positive; the others' bars start from the lowest. */
function barLengths(phrases) {
  const [best, worst] = [phrases[0].score, phrases.at(-1).score];
  const floor = worst > 0 ? 0 : worst - (best - worst) / 10;
  return (phrase) => (best > floor ? (phrase.score - floor) / (best - floor) : 1);
}

class Result {
  #marks = new Map(); // each mark, and the phrases that cover it
  #buttons = new Map();
  #picked = null;

  constructor(text, answer, about) {
    const { keyphrases: phrases, warnings } = answer;
    const parts = stretches(text, phrases).map(([part, covering]) => (covering.length ? this.#mark(part, covering) : part));
    this.text = element("p.text", { id: "marked", dir: "auto", lang: answer.language, tabindex: 0 }, parts);
    const isCut = parts.length && this.text.textContent.length < text.length;
    const reader = card("In the text", null, this.text, isCut && note(`Only the first ${whole(MOST_SHOWN)} characters are shown.`));
    reader.classList.add("reader");

    const title = counted(phrases.length, "keyphrase");
    const cautions = warnings.map((warning) => element("p.warning", {}, sentence(warning)));
    const list = phrases.length ? this.#list(phrases) : note("Try a longer text, another style or fewer limits.");
    this.cards = [card(title, phrases.length && (() => table(phrases)), note(about), cautions, list), reader];
  }

  #list(phrases) {
    const length = barLengths(phrases);
    opened.clear();
    const render = (phrase) => element("li", {}, this.#button(phrase, length(phrase)));
    return paged("phrases", element("ol.bars", { id: "phrases" }), phrases, render, FIRST_LISTED);
  }

  #button(phrase, length) {
    const [light, unlight] = [() => this.#light(phrase), () => this.#light(this.#picked)];
    const events = { click: () => this.#pick(phrase), mouseenter: light, focus: light, mouseleave: unlight, blur: unlight };
    const count = phrase.spans.length;
    const button = element(
      "button.bar-row",
      { "aria-pressed": "false", ...events },
      element("span", {}, element("bdi", {}, phrase.label ?? phrase.text), count > 1 && element("span.note.number", {}, `×${whole(count)}`)),
      element("span.note.number", { title: "Score" }, phrase.score.toPrecision(2)),
      element("span.bar", { style: `--share: ${length}` }),
    );
    this.#buttons.set(phrase, button);
    return button;
  }

  #mark(text, covering) {
    const mark = element("mark", { click: () => this.#pick(covering.at(-1), mark) }, text);
    this.#marks.set(mark, covering);
    return mark;
  }

  /** A pick stays lit, and its first place is brought into view. Picking it again lets go. */
  #pick(phrase, clickedMark) {
    this.#picked = this.#picked === phrase ? null : phrase;
    for (const [each, button] of this.#buttons) button.setAttribute("aria-pressed", each === this.#picked);
    this.#light(this.#picked);
    const first = this.#picked && !clickedMark && this.text.querySelector("mark:not(.soft)");
    if (first) this.text.scrollTop = first.offsetTop - this.text.clientHeight / 3;
  }

  #light(phrase) {
    this.text.classList.toggle("lit", Boolean(phrase));
    for (const [mark, covering] of this.#marks) mark.classList.toggle("soft", Boolean(phrase) && !covering.includes(phrase));
  }
}
