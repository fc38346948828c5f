// Copying and downloading a list as CSV that is safe to open in a spreadsheet.

const FORMULA = /^(?:[\t\r\n]|[\s\0]*[-=+@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+([.,]\d+)?$/;

function csvCell(value) {
  let text = String(value ?? "");
  if (FORMULA.test(text) && !NEGATIVE_NUMBER.test(text)) text = `'${text}`;
  // Tabs and semicolons too: a spreadsheet splits at those when pasting, or in some regions.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const asCsv = (rows) => rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("");

async function copy(rows) {
  try {
    await navigator.clipboard.writeText(asCsv(rows));
    announce(`Copied ${counted(rows.length - 1, "row")}`);
  } catch {
    announce("This browser does not allow copying here; download the CSV instead");
  }
}

function download(title, rows) {
  // Excel needs the byte-order mark to read the file as UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", asCsv(rows)], { type: "text/csv" }));
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  element("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function exports(title, table) {
  const button = (text, label, click) => element("button", { "aria-label": label, title: label, click }, text);
  return element(
    "div.row.exports",
    {},
    button("Copy", `Copy as CSV: ${title}`, () => copy(table())),
    button("CSV ↓", `Download as CSV: ${title}`, () => download(title, table())),
  );
}
