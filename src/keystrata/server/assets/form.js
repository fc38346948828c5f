// The form: its choices, which come from the service, its draft, and sending it.

const EXAMPLES = [
  {
    name: "Article",
    style: "",
    text:
      "Cities are planting street trees to fight the urban heat island effect. On a summer afternoon, " +
      "a dense tree canopy can keep a pavement ten degrees cooler than bare asphalt, and it soaks up " +
      "storm water too.\n\nBut street trees need room for their roots, and the poorest districts have " +
      "the least tree canopy. City planners now use satellite images to find where heat waves hit " +
      "hardest, and add green roofs where no tree will fit.",
  },
  {
    name: "Review",
    style: "statements",
    text:
      "The grinder is easy to clean and the coffee tastes wonderful. Sadly the lid cracked in the " +
      "first month, and the timer doesn't work. Support never replied. Not a good buy at this price.",
  },
  {
    name: "French",
    style: "",
    text:
      "Les pistes cyclables se multiplient dans les grandes villes. Grâce au vélo électrique, les " +
      "trajets quotidiens s'allongent, et la qualité de l'air s'améliore. Les pistes cyclables " +
      "manquent encore en banlieue, où le vélo électrique pourrait remplacer la voiture.",
  },
];
const STYLE_HINTS = {
  blend: "What the text is about: short terms and fuller phrases.",
  keywords: "Short terms, such as an author would choose.",
  phrases: "Fuller phrases that describe the subject.",
  statements: "What the text says about things, as in “never arrived”. English only.",
};
const DRAFT = "keystrata-draft";

const form = byId("form");
let offer = null; // the service's methods and languages
let underWay = null; // aborts the request whose answer is awaited

// The draft lasts as long as the tab, and never holds the key.

function saveDraft() {
  try {
    const choices = offer ? {} : savedDraft(); // the lists are still empty
    sessionStorage.setItem(DRAFT, JSON.stringify({ ...Object.fromEntries(new FormData(form)), ...choices, text: form.text.value }));
  } catch {
    // Storage is turned off, or too small for this text; the page works without it.
  }
}

function savedDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(DRAFT)) ?? {};
  } catch {
    return {};
  }
}

// Choices

function fill(select, options, wanted) {
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  if (options.some(([value]) => value === wanted)) select.value = wanted;
}

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

async function loadOffer(key, signal) {
  const [methods, languages] = await Promise.all(["methods", "languages"].map((path) => call(path, key, signal)));
  const draft = savedDraft();
  const named = Object.entries(languages.names).sort((a, b) => a[1].localeCompare(b[1]));
  const unnamed = languages.default ? `Default (${languages.names[languages.default]})` : "Detect";
  offer = { methods, languages };
  fill(byId("language"), [["", unnamed], ...named], draft.language);
  fill(byId("method"), [["", "Automatic"], ...methods.map(({ name }) => [name, name])], draft.method);
  showChoices(draft.style);
}

/** The styles are those of the chosen method. The first is its default, and is not sent. */
function showChoices(style = byId("style").value) {
  if (!offer) return;
  const method = offer.methods.find(({ name }) => name === byId("method").value);
  const styles = [...new Set((method ? [method] : offer.methods).flatMap((each) => each.styles))];
  fill(byId("style"), styles.map((name, index) => [index ? name : "", capitalised(name)]), style);
  const hasChoice = styles.length > 1;
  byId("style-field").hidden = !hasChoice;
  byId("style-hint").textContent = hasChoice ? STYLE_HINTS[byId("style").value || styles[0]] : "";
  byId("method-hint").textContent = method ? sentence(method.summary) : "One that suits the text’s language and the style.";
}

// Sending

function requestBody() {
  const given = Object.fromEntries(new FormData(form));
  return {
    text: byId("text").value,
    method: given.method || null,
    style: given.style || null,
    language: given.language || null,
    top_k: Number(given.top_k) || null,
    max_words: Number(given.max_words) || null,
    diversity: Number(given.diversity),
    seeds: given.seeds.split(",").map((seed) => seed.trim()).filter(Boolean),
  };
}

async function extract(key, signal) {
  if (!offer) await loadOffer(key, signal);
  const body = requestBody();
  const answer = await call("extract", key, signal, body);
  const language = offer.languages.names[answer.language] ?? answer.language;
  const about = `Read as ${language} by ${answer.method}${body.style ? `, for ${body.style}` : ""}`;
  byId("result").replaceChildren(...new Result(body.text, answer, about).cards);
}

/** On a narrow screen the result lies below the form. */
function goToResult() {
  const result = byId("result");
  if (result.offsetLeft === form.offsetLeft) result.scrollIntoView();
  result.focus({ preventScroll: true });
}

/** Runs `action(key, signal)` in place of any still under way, and says whether it was done. */
async function attempt(action) {
  underWay?.abort();
  const { signal } = (underWay = new AbortController());
  showWorking(true);
  byId("problem").textContent = "";
  try {
    await action(byId("key").value.trim(), signal);
    return true;
  } catch (error) {
    if (!signal.aborted) showProblem(error);
    return false;
  } finally {
    if (!signal.aborted) showWorking(false);
  }
}

function showWorking(working) {
  byId("working").textContent = working ? "Working…" : "";
  byId("result").setAttribute("aria-busy", working);
}

const waiting = byId("result").firstElementChild;

function showProblem(error) {
  byId("result").replaceChildren(waiting); // an older list would not be this form's
  byId("problem").textContent = error instanceof Problem ? error.message : "The answer could not be shown. Reload the page.";
  if (error instanceof KeyProblem) {
    byId("key-field").hidden = false;
    byId("key").focus({ preventScroll: true });
  }
  byId("problem").scrollIntoView({ block: "nearest" });
}

function tryExample({ text, style }) {
  // Typed in rather than set, so that Undo brings back the user's own text.
  byId("text").select();
  if (matchMedia("(pointer: coarse)").matches || !document.execCommand("insertText", false, text)) byId("text").value = text;
  byId("text").scrollTop = 0;
  byId("language").value = "";
  showChoices(style);
  saveDraft();
  form.requestSubmit();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await attempt(extract)) goToResult();
});
form.addEventListener("input", saveDraft);
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
// A list on show follows the options, so that the two never disagree.
form.addEventListener("change", ({ target }) => {
  showChoices();
  if (target.id === "key") attempt(loadOffer);
  else if (target.id !== "text" && byId("marked") && form.checkValidity()) attempt(extract);
});
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

byId("examples").append(...EXAMPLES.map((example) => element("button", { type: "button", click: () => tryExample(example) }, example.name)));
for (const [name, value] of Object.entries(savedDraft())) {
  if (form.elements[name]?.matches("input, textarea")) form.elements[name].value = value;
}
attempt(loadOffer);
