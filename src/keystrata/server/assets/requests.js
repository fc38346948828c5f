// Calling the service. Whatever goes wrong becomes a Problem: a sentence that says what to do.

class Problem extends Error {}
class KeyProblem extends Problem {}

const sentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

function keyHeaders(key) {
  if (!key) return {};
  // A header holds bytes, and the service compares them with its key's UTF-8.
  return { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}` };
}

function keyProblem(key) {
  if (!key) return new KeyProblem("This service needs an API key. Enter it above.");
  const hint = /["'‘’“”]/.test(key) ? "Leave out any quotation marks." : "Check it and try again.";
  return new KeyProblem(`The service did not accept this API key. ${hint}`);
}

/** `detail` is missing if a proxy answered in the service's place. */
function problemOf(status, detail) {
  if (status === 413) {
    const cause = detail ? `: ${detail.split(";")[0]}` : "";
    return new Problem(`The text is too long for this service${cause}. Try a part of it.`);
  }
  if (status === 503 && detail) return new Problem("The service is busy. Try again in a moment.");
  if (detail) return new Problem(sentence(detail));
  const cause = status === 200 ? "another page came in its place" : `HTTP ${status}`;
  return new Problem(`The service did not answer (${cause}). Try again in a moment.`);
}

async function call(path, key, signal, body) {
  const headers = { "Content-Type": "application/json", ...keyHeaders(key) };
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { ...request, headers, signal }).catch(() => {
    throw new Problem("The service cannot be reached. Check that it is running, and try again.");
  });
  if (response.status === 401) throw keyProblem(key);
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw problemOf(response.status, typeof answer?.detail === "string" && answer.detail);
}
